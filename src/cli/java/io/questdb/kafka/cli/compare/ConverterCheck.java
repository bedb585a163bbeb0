package io.questdb.kafka.cli.compare;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.Options;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Connect's REST API does not show the worker's own converters, so a command assumes the usual
 * ones. This looks for signs that the worker has others, under which all rows would be wrong.
 */
public final class ConverterCheck {
  private static final int SAMPLE = 1000;
  private static final String KEY = "key.converter";
  private static final String VALUE = "value.converter";
  private static final String JSON_CONVERTER = "org.apache.kafka.connect.json.JsonConverter";

  private final Map<String, String> options;
  private final boolean assumesValues;
  private final Set<String> enveloped = new TreeSet<>();
  private boolean assumesKeys;
  private int sampled;
  private boolean someRowIsExplained;
  private boolean someRowDiffers;

  public ConverterCheck(Connector connector) {
    options = connector.options();
    assumesValues =
        !options.containsKey(VALUE)
            && options
                .getOrDefault(Options.VALUE_FORMAT, "connect")
                .strip()
                .equalsIgnoreCase("connect");
  }

  public void saw(ConsumerRecord<byte[], byte[]> record) {
    boolean assumesKey = record.key() != null && !options.containsKey(KEY);
    assumesKeys |= assumesKey;
    if (sampled < SAMPLE) {
      sampled++;
      if (assumesValues && isEnvelope(record.value())) {
        enveloped.add(VALUE);
      }
      if (assumesKey
          && isEnvelope(record.key())
          && !"false".equalsIgnoreCase(options.get(Options.INCLUDE_KEY))) {
        enveloped.add(KEY);
      }
    }
  }

  void saw(Verdict verdict) {
    someRowIsExplained |=
        verdict.kind() == Verdict.Kind.MATCHED || verdict.kind() == Verdict.Kind.STALE;
    someRowDiffers |= verdict.kind() == Verdict.Kind.DIFFERENT;
  }

  private static boolean isEnvelope(byte @Nullable [] bytes) {
    Set<String> names = new HashSet<>();
    try (JsonParser json = Terminal.JSON.createParser(bytes == null ? new byte[0] : bytes)) {
      for (json.nextToken(); json.nextToken() == JsonToken.FIELD_NAME; json.skipChildren()) {
        names.add(json.currentName());
        json.nextToken();
      }
    } catch (IOException notJson) {
      return false;
    }
    return names.equals(Set.of("schema", "payload"));
  }

  /** A sentence on what was assumed, if anything was. */
  public Optional<String> assumption() {
    return assumed().isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The config leaves %s to the worker. This assumed %s."
                .formatted(
                    String.join(" and ", assumed()),
                    assumed().stream()
                        .map(
                            option ->
                                option.equals(KEY)
                                    ? "StringConverter for keys"
                                    : "JsonConverter with schemas.enable=false for values")
                        .collect(joining(", and "))));
  }

  private List<String> assumed() {
    return Stream.of(VALUE, KEY)
        .filter(option -> option.equals(KEY) ? assumesKeys : assumesValues)
        .toList();
  }

  /** Throws if messages have envelopes, and no stored row shows that the worker keeps them too. */
  public void requireNoEnvelopes() {
    if (!someRowIsExplained && !enveloped.isEmpty()) {
      throw contradiction(
          "The messages have JsonConverter's envelope of schema and payload",
          enveloped.stream()
              .map(
                  option ->
                      "--set %s=%s --set %s.schemas.enable=true"
                          .formatted(option, JSON_CONVERTER, option)));
    }
  }

  /** Throws if stored rows differ, or records cannot be read, and not one row matches. */
  public void requireSomeMatch(boolean noRecordIsReadable) {
    if (!someRowIsExplained && (someRowDiffers || noRecordIsReadable) && !assumed().isEmpty()) {
      throw contradiction(
          "No stored row matches its record",
          assumed().stream()
              .map(
                  option ->
                      "--set %s=%s"
                          .formatted(
                              option,
                              option.equals(KEY)
                                  ? "org.apache.kafka.connect.storage.StringConverter"
                                  : JSON_CONVERTER + " --set " + VALUE + ".schemas.enable=false")));
    }
  }

  private CliException contradiction(String sign, Stream<String> settings) {
    return new CliException(
        "%s, so nothing was written. %s Give the worker's own settings, in this form: %s"
            .formatted(sign, assumption().orElseThrow(), settings.collect(joining(" "))));
  }
}
