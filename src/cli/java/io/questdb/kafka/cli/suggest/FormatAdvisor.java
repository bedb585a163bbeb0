package io.questdb.kafka.cli.suggest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.questdb.kafka.cli.client.CsvLayout;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.registry.Frame;
import io.questdb.kafka.mapping.MessageReader;
import io.questdb.kafka.record.Headers;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.ProtobufSchema;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import io.questdb.kafka.worker.OriginalRecord;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Finds the options that turn the sample's bytes into messages. */
final class FormatAdvisor {
  /** Each known message, with the field that is its time. */
  private static final Map<String, String> KNOWN =
      new TreeMap<>(
          Map.of(
              "senml",
              "timestamp",
              "collectd",
              "timestamp",
              "debezium",
              "cdc_time",
              "maxwell",
              "cdc_time",
              "canal",
              "cdc_time",
              "dms",
              "cdc_time",
              "otlp_metrics",
              "ts",
              "otlp_logs",
              "ts",
              "prometheus",
              "timestamp",
              "sparkplug",
              "timestamp"));

  private static final String BY_HAND =
      "Set value.format=text, and take each message apart with split or capture in value.jq.";
  private static final int TRIED = 200;

  private final List<ConsumerRecord<byte[], byte[]>> sources;
  private final List<byte[]> sample;
  private final RegistryAdvisor registry;
  private final Suggestion suggestion;

  /** Set if the messages are CSV. */
  @Nullable CsvAdvisor csv;

  FormatAdvisor(
      List<ConsumerRecord<byte[], byte[]>> sources,
      RegistryAdvisor registry,
      Suggestion suggestion) {
    this.sources = sources;
    this.sample = sources.stream().map(ConsumerRecord::value).toList();
    this.registry = registry;
    this.suggestion = suggestion;
  }

  /** The messages of each record that can be read. The others show up when the config is tried. */
  List<List<Message>> advise(String descriptor) {
    List<byte[]> payloads = unpacked();
    Guess guess = textOr(commonest(payloads), payloads);
    List<Frame> frames = frames(Frame.VALUE_HEADER, payloads);
    Optional<String> framed =
        registry.advise(
            frames,
            frames(Frame.KEY_HEADER, sources.stream().map(ConsumerRecord::key).toList()),
            suggestion);
    if (framed.isPresent()) {
      format(framed.get(), "framed, and the registry has their schemas");
    } else if (!descriptor.isEmpty()) {
      protobuf(descriptor);
    } else if (!knownProtobuf()) {
      switch (guess) {
        case INFLUX -> format("influx", "line protocol, and each measurement gets a table");
        case AVRO -> format("avro", "Avro containers");
        case XML -> format("xml", "XML");
        case MSGPACK -> format("msgpack", "MessagePack");
        case CBOR -> format("cbor", "CBOR");
        case SYSLOG, LOGFMT -> {
          format("text", "lines of text");
          suggestion.set(
              Options.VALUE_JQ,
              guess.name().toLowerCase(Locale.ROOT),
              "the lines are in that format");
        }
        case CSV -> {
          format("csv", "CSV");
          csv = new CsvAdvisor(payloads);
          csv.advise(suggestion);
        }
        default -> json();
      }
    }
    if (guess != Guess.INFLUX && !suggestion.options.containsKey(Options.VALUE_JQ)) {
      knownMessage();
    }
    List<List<Message>> records = read();
    if (records.isEmpty()) {
      throw frames.isEmpty()
          ? unknown(payloads.get(0), guess)
          : new CliException(
              "No message of the sample can be read. " + registry.whyUnread(frames.get(0)));
    }
    return records;
  }

  private List<Frame> frames(String header, List<byte[]> parts) {
    return IntStream.range(0, Math.min(TRIED, parts.size()))
        .filter(i -> parts.get(i) != null)
        .mapToObj(i -> Frame.of(sources.get(i).headers(), header, parts.get(i)))
        .filter(Objects::nonNull)
        .toList();
  }

  /** By the options so far. A message's offset is its record's place in the sample. */
  List<List<Message>> read() {
    return read(sample, Map.of());
  }

  /** One line says little of a CSV, so the lines are judged together. */
  private static Guess textOr(Guess guess, List<byte[]> payloads) {
    if (guess != Guess.CSV && guess != Guess.UNKNOWN) {
      return guess;
    }
    String text =
        payloads.stream()
            .limit(TRIED)
            .map(bytes -> new String(bytes, ISO_8859_1))
            .collect(joining("\n"));
    return CsvLayout.isCsv(text) ? Guess.CSV : Guess.UNKNOWN;
  }

  private static CliException unknown(byte[] first, Guess tried) {
    String text = new String(first, UTF_8);
    return new CliException(
        "No message of the sample is in a format that can be recognised. "
            + (text.startsWith("8=FIX")
                ? "It looks like FIX, which the connector does not know. " + BY_HAND
                : Headers.isBinary(text)
                    ? "For Protobuf, give --descriptor." + FormatAdvice.forBytes(first, tried)
                    : "The first is " + Text.quote(text) + ". " + BY_HAND));
  }

  private void format(String format, String description) {
    suggestion.set(Options.VALUE_FORMAT, format, "the messages are " + description);
  }

  private void json() {
    List<List<Message>> records = read(head(), Map.of(Options.VALUE_FORMAT, "json"));
    if (!records.isEmpty()
        && records.stream()
            .flatMap(List::stream)
            .map(Message::value)
            .allMatch(value -> value.member("schema") != null && value.member("payload") != null)) {
      format("json_envelope", "JSON with a schema and a payload");
    } else {
      format("json", "JSON, which the connector parses fastest itself");
    }
  }

  private List<byte[]> unpacked() {
    Guess guess = commonest(sample);
    if (!guess.isCompression()) {
      return sample;
    }
    suggestion.set(
        Options.COMPRESSION,
        guess.name().toLowerCase(Locale.ROOT),
        "the producer compresses each payload");
    List<byte[]> unpacked =
        read(head(), Map.of(Options.VALUE_FORMAT, "text", Options.CHARSET, ISO_8859_1.name()))
            .stream()
            .map(messages -> messages.get(0).value().text().getBytes(ISO_8859_1))
            .toList();
    return unpacked.isEmpty() ? sample : unpacked;
  }

  /** A descriptor set usually has the outer message and its parts. The outer one finds most. */
  private void protobuf(String descriptor) {
    format("protobuf", "read by the descriptor set");
    suggestion.options.put(Options.PROTOBUF_DESCRIPTOR, descriptor);
    List<String> names = new ProtobufSchema(descriptor).names();
    if (!suggestion.options.containsKey(Options.COMPRESSION)
        && names.contains("prometheus.WriteRequest")) {
      suggestion.set(Options.COMPRESSION, "snappy", "remote write is always compressed so");
    }
    String best =
        names.stream()
            .max(
                Comparator.comparingLong(
                    name ->
                        read(head(), Map.of(Options.PROTOBUF_MESSAGE, name)).stream()
                            .mapToLong(messages -> filled(messages.get(0).value()))
                            .sum()))
            .orElseThrow(() -> new CliException("The descriptor set has no message"));
    suggestion.set(
        Options.PROTOBUF_MESSAGE,
        best,
        "it finds the most values. The set has " + Text.oneLine(String.join(", ", names), 300));
  }

  private static long filled(Value value) {
    return value.hasMembers()
        ? Values.members(value).mapToLong(FormatAdvisor::filled).sum()
        : value.isEmpty() || ValueText.of(value).matches("0|0\\.0|false") ? 0 : 1;
  }

  private void knownMessage() {
    KNOWN.keySet().stream().filter(name -> fits(name, Map.of())).findFirst().ifPresent(this::known);
  }

  /** Each is tried, since neither Protobuf nor a remote write's Snappy block has magic bytes. */
  private boolean knownProtobuf() {
    for (String name : List.of("otlp_metrics", "otlp_logs", "prometheus", "sparkplug")) {
      if (fits(name, Map.of(Options.VALUE_FORMAT, "protobuf"))) {
        format("protobuf", "Protobuf of a known schema");
        known(name);
        return true;
      }
    }
    boolean isRemoteWrite =
        fits("prometheus", Map.of(Options.VALUE_FORMAT, "protobuf", Options.COMPRESSION, "snappy"));
    if (isRemoteWrite) {
      format("protobuf", "Protobuf of a known schema");
      suggestion.set(Options.COMPRESSION, "snappy", "remote write is always compressed so");
      known("prometheus");
    }
    return isRemoteWrite;
  }

  /** Each function rejects another shape. But a time alone would pass for Sparkplug's death. */
  private boolean fits(String name, Map<String, String> options) {
    Map<String, String> tried = new HashMap<>(options);
    tried.put(
        Options.VALUE_JQ,
        name.equals("sparkplug")
            ? name + " | select(.value // .unsigned // .datatype // .alias)"
            : name);
    return read(head(), tried).size() * 2 > head().size();
  }

  private void known(String name) {
    suggestion.set(Options.VALUE_JQ, name, "the messages have that shape");
  }

  /** The field that a known message has for its time, or null. */
  static @Nullable String timeField(Suggestion suggestion) {
    return KNOWN.get(suggestion.options.getOrDefault(Options.VALUE_JQ, ""));
  }

  private List<byte[]> head() {
    return sample.subList(0, Math.min(TRIED, sample.size()));
  }

  private static Guess commonest(List<byte[]> payloads) {
    return payloads.stream()
        .filter(bytes -> bytes.length > 0 && (bytes[0] != '#' || Guess.of(bytes) == Guess.INFLUX))
        .limit(TRIED)
        .collect(groupingBy(Guess::of, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(Guess.UNKNOWN);
  }

  private List<List<Message>> read(List<byte[]> payloads, Map<String, String> tried) {
    Map<String, String> config = new HashMap<>(suggestion.options);
    config.putAll(tried);
    config.putAll(Map.of(Options.HOST, "localhost", Options.SPLIT_FIELD, "."));
    MessageReader reader = new MessageReader(SinkConfig.of(config), new Warnings(warning -> {}));
    return IntStream.range(0, payloads.size())
        .mapToObj(i -> read(reader, payloads.get(i), i))
        .filter(messages -> !messages.isEmpty())
        .toList();
  }

  private List<Message> read(MessageReader reader, byte[] bytes, int offset) {
    ConsumerRecord<byte[], byte[]> source = new ConsumerRecord<>("sample", 0, offset, null, bytes);
    sources.get(offset).headers().forEach(source.headers()::add);
    SinkRecord record =
        new SinkRecord(
            "sample",
            0,
            null,
            null,
            null,
            bytes,
            offset,
            System.currentTimeMillis(),
            TimestampType.CREATE_TIME);
    try {
      return registry.read(reader, OriginalRecord.attach(record, source));
    } catch (Rejection malformed) {
      return List.of();
    }
  }
}
