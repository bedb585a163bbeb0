package io.questdb.kafka.cli.suggest;

import static java.util.stream.Collectors.groupingBy;

import io.questdb.kafka.cli.client.ConfigFile;
import io.questdb.kafka.cli.pipeline.Registry;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.Validation;
import io.questdb.kafka.format.registry.Frame;
import io.questdb.kafka.format.registry.SchemaNeeded;
import io.questdb.kafka.mapping.MessageReader;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that name a schema registry, and what it says of the sample's frames. */
final class RegistryAdvisor {
  private static final List<String> SECRETS =
      List.of(Options.REGISTRY_PASSWORD, Options.REGISTRY_TOKEN);

  @Option(
      names = "--schema-registry",
      paramLabel = "URL",
      description = "For Avro or Protobuf in a registry's frames.")
  @Nullable String url;

  @Option(
      names = "--set",
      paramLabel = "OPTION=VALUE",
      description = "A further option of the registry, such as schema.registry.username.")
  Map<String, String> further = new LinkedHashMap<>();

  private final Map<SchemaId, RegisteredSchema> schemas = new HashMap<>();
  private @Nullable Registry registry;

  /** Checks the arguments, before anything can show them. */
  void open() {
    if (!further.keySet().stream()
        .allMatch(
            name ->
                url != null && name.startsWith(Options.REGISTRY) && Validation.isOption(name))) {
      throw new CliException(
          "--set takes the schema.registry options here, after --schema-registry");
    } else if (url != null) {
      Map<String, String> config = new HashMap<>(options());
      config.put(Options.HOST, "localhost");
      registry = new Registry(ConfigFile.check(config, false).fields().payload().registry());
    }
  }

  /** With their secrets filled in. Empty without a registry. */
  Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>();
    if (url != null) {
      options.put(Options.REGISTRY_URL, url);
      options.putAll(ConfigFile.resolve(further));
    }
    return options;
  }

  /** The config as it is printed: with the placeholders that were given, and with no secret. */
  Map<String, String> withoutSecrets(Map<String, String> config) {
    Map<String, String> shown = new LinkedHashMap<>(config);
    further.forEach(
        (name, value) ->
            shown.replace(
                name,
                SECRETS.contains(name) && !Validation.PROVIDED.matcher(value).matches()
                    ? "${env:" + name.toUpperCase(Locale.ROOT).replace('.', '_') + "}"
                    : value));
    return shown;
  }

  /** Names the registry if it has the schema of a value or a key. Returns most values' format. */
  Optional<String> advise(List<Frame> values, List<Frame> keys, Suggestion suggestion) {
    if (url == null) {
      return Optional.empty();
    }
    Optional<String> format =
        values.stream()
            .flatMap(frame -> format(frame).stream())
            .collect(groupingBy(name -> name, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey);
    if (format.isPresent() || keys.stream().anyMatch(key -> format(key).isPresent())) {
      suggestion.options.putAll(options());
      suggestion.explain(
          Options.REGISTRY_URL + "=" + url,
          "the records name their schemas in it. It must be the address as the worker sees it");
    } else {
      suggestion.explain(
          "--schema-registry", "it is not needed, since no record names a schema of it");
    }
    return format.filter(name -> !name.equals("json"));
  }

  private Optional<String> format(Frame frame) {
    RegisteredSchema schema = schema(frame.id());
    if (schema instanceof RegisteredSchema.Unusable) {
      return Optional.empty();
    } else if (schema instanceof RegisteredSchema.Json) {
      return Optional.of("json");
    }
    return Optional.of(schema instanceof RegisteredSchema.Avro ? "avro" : "protobuf");
  }

  /** Why a message with this frame could not be read, as a sentence. */
  String whyUnread(Frame frame) {
    if (url == null) {
      return "The messages start like a schema registry's Avro or Protobuf. Give --schema-registry"
          + " URL.";
    }
    RegisteredSchema schema = schema(frame.id());
    return "The first names the schema "
        + frame.id()
        + ", but "
        + (schema instanceof RegisteredSchema.Unusable unusable
            ? unusable.reason()
            : schema instanceof RegisteredSchema.ProtobufSource
                ? "the registry gives no descriptors, with format=serialized"
                : "does not follow it")
        + ".";
  }

  /** Reads a record, with the schemas that it names. */
  List<Message> read(MessageReader reader, SinkRecord record) {
    while (true) {
      try {
        return reader.read(record);
      } catch (SchemaNeeded needed) {
        reader.learn(Map.of(needed.id, schema(needed.id)));
      }
    }
  }

  private RegisteredSchema schema(SchemaId id) {
    return schemas.computeIfAbsent(id, Objects.requireNonNull(registry)::lookUp);
  }
}
