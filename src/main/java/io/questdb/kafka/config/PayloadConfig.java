package io.questdb.kafka.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.schema.AvroSchemas;
import io.questdb.kafka.schema.ProtobufSchema;
import io.questdb.kafka.text.Text;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** What the formats need to know to read a record's bytes. */
public record PayloadConfig(
    Compression compression,
    Charset charset,
    List<String> csvColumns,
    char csvDelimiter,
    boolean decimalComma,
    String protobufDescriptor,
    String protobufMessage,
    boolean isKnownProtobuf,
    @Nullable Schema avroSchema,
    RegistryConfig registry) {

  private static final Pattern KNOWN_PROTOBUF =
      Pattern.compile("(?<![\\w.$\"])(?:otlp_metrics|otlp_logs|prometheus|sparkplug)\\b");

  /** How a producer packed each payload. */
  public enum Compression {
    NONE,
    GZIP,
    ZLIB,
    ZSTD,
    SNAPPY
  }

  static PayloadConfig read(Settings settings) {
    PayloadConfig config =
        new PayloadConfig(
            settings.choice(Options.COMPRESSION, Compression.class),
            settings.parsed(Options.CHARSET, PayloadConfig::charset).orElse(UTF_8),
            settings.list(Options.CSV_COLUMNS),
            delimiter(settings),
            hasDecimalComma(settings),
            settings.text(Options.PROTOBUF_DESCRIPTOR),
            settings.text(Options.PROTOBUF_MESSAGE),
            isKnownProtobuf(settings),
            settings
                .parsed(Options.AVRO_SCHEMA, text -> AvroSchemas.parse(List.of(text)))
                .orElse(null),
            RegistryConfig.read(settings));
    ValueFormat format = ValueFormat.of(settings);
    if (config.compression != Compression.NONE && format == ValueFormat.CONNECT) {
      settings.refuse(
          Options.COMPRESSION, "set value.format too, to the format of the unpacked bytes");
    }
    if (Set.copyOf(config.csvColumns).size() < config.csvColumns.size()) {
      settings.refuse(Options.CSV_COLUMNS, "it has a name twice");
    }
    if (config.avroSchema != null && config.registry.isSet()) {
      settings.refuse(
          Options.AVRO_SCHEMA,
          "set either this or schema.registry.url, since a bare datum can look like a frame");
    }
    boolean hasOnlyRegistry =
        settings.isSet(Options.REGISTRY_URL) && !settings.isSet(Options.PROTOBUF_DESCRIPTOR);
    if (format == ValueFormat.PROTOBUF && !config.isKnownProtobuf && !hasOnlyRegistry) {
      Stream.of(Options.PROTOBUF_DESCRIPTOR, Options.PROTOBUF_MESSAGE)
          .filter(option -> !settings.isSet(option))
          .forEach(
              option ->
                  settings.refuse(
                      option, "value.format=protobuf needs it, or schema.registry.url"));
      settings
          .parsed(Options.PROTOBUF_DESCRIPTOR, ProtobufSchema::new)
          .ifPresent(schema -> settings.parsed(Options.PROTOBUF_MESSAGE, schema::message));
    }
    return config;
  }

  /**
   * Whether value.jq decodes the bytes with a function for a known message. If a descriptor is set
   * too, that counts only where the program starts with the function.
   */
  private static boolean isKnownProtobuf(Settings settings) {
    Matcher known = KNOWN_PROTOBUF.matcher(settings.text(Options.VALUE_JQ));
    return settings.isSet(Options.PROTOBUF_DESCRIPTOR)
        ? known.lookingAt()
            && settings.text(Options.VALUE_JQ).substring(known.end()).matches("(?s)\\s*(\\|.*)?")
        : known.find();
  }

  static boolean hasDecimalComma(Settings settings) {
    return settings.text(Options.DECIMAL_SEPARATOR).equals(",");
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          Text.quote(name) + " is not a character set such as UTF-8, UTF-16 or windows-1252", e);
    }
  }

  /** Kafka trims a config's values, so a tab or a space is looked for as it was submitted. */
  private static char delimiter(Settings settings) {
    String submitted = Objects.toString(settings.submitted().get(Options.CSV_DELIMITER), "");
    String text =
        submitted.length() == 1
            ? submitted
            : settings.text(Options.CSV_DELIMITER).replaceFirst("(?i)^(tab|\\\\t)$", "\t");
    if (!text.matches("[^\"\r\n]") || text.length() != 1) {
      settings.refuse(
          Options.CSV_DELIMITER, "expected tab, or one character that is no quote or line end");
      return ',';
    }
    return text.charAt(0);
  }
}
