package io.questdb.kafka.cli.preview;

import io.questdb.kafka.QuestDBSinkConnector;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.Validation;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.runtime.SinkConnectorConfig;

/** Judges the options that are Connect's and its clients' by their own definitions. */
final class WorkerChecks {

  private static final List<String> CONNECTOR_CLASS =
      List.of(QuestDBSinkConnector.class.getName(), "QuestDBSinkConnector", "QuestDBSink");

  private final Map<String, String> options;
  private final Map<String, ConfigDef.ConfigKey> keys = new HashMap<>();

  /** What starts with one of these is a plugin's to judge. */
  private final List<String> prefixes =
      new ArrayList<>(List.of("key.converter.", "value.converter.", "header.converter."));

  WorkerChecks(Map<String, String> options) {
    this.options = new TreeMap<>(options);
    define("", SinkConnectorConfig.configDef());
    define("consumer.override.", ConsumerConfig.configDef());
    define("producer.override.", ProducerConfig.configDef());
    define("admin.override.", AdminClientConfig.configDef());
    ConfigDef negate =
        new ConfigDef().define("negate", ConfigDef.Type.BOOLEAN, ConfigDef.Importance.LOW, "");
    aliases("transforms").forEach(prefix -> define(prefix, negate));
    Stream.concat(aliases("transforms"), aliases("predicates")).forEach(prefixes::add);
  }

  private void define(String prefix, ConfigDef definition) {
    definition.configKeys().forEach((name, key) -> keys.put(prefix + name, key));
  }

  private Stream<String> aliases(String list) {
    return Stream.of(options.getOrDefault(list, "").split(","))
        .map(alias -> list + "." + alias.strip() + ".");
  }

  /** Throws for what a worker would refuse. */
  void require() {
    List<String> mistakes = new ArrayList<>();
    options.forEach(
        (name, value) -> {
          try {
            check(name, value);
          } catch (ConfigException e) {
            mistakes.add(String.valueOf(e.getMessage()));
          }
        });
    String connector = options.get("connector.class");
    if (connector != null && !CONNECTOR_CLASS.contains(connector.strip())) {
      mistakes.add("connector.class is not " + CONNECTOR_CLASS.get(0));
    }
    // A config that names no class is a draft, which need not name its topics either.
    if (connector != null || options.containsKey("topics") || options.containsKey("topics.regex")) {
      try {
        SinkConnectorConfig.validate(options);
      } catch (ConfigException e) {
        mistakes.add(String.valueOf(e.getMessage()));
      }
    }
    if (!mistakes.isEmpty()) {
      throw new CliException(String.join("; ", mistakes));
    }
  }

  /** Only the worker knows its classes, their versions, and what its config providers give. */
  private void check(String name, String value) {
    ConfigDef.ConfigKey key = keys.get(name);
    if (key != null
        && key.type != ConfigDef.Type.CLASS
        && !name.endsWith("plugin.version")
        && !Validation.PROVIDED.matcher(value).find()) {
      Object parsed = ConfigDef.parseType(name, value, key.type);
      if (key.validator != null) {
        key.validator.ensureValid(name, parsed);
      }
    }
  }

  /** A name with no value is not shown: it may be a password that slipped onto its own line. */
  List<String> warnings() {
    Set<String> known = new HashSet<>(keys.keySet());
    known.addAll(Options.definition().names());
    return options.entrySet().stream()
        .filter(option -> !option.getValue().isBlank())
        .map(Map.Entry::getKey)
        .filter(name -> !known.contains(name) && !Validation.isOption(name))
        .filter(name -> prefixes.stream().noneMatch(name::startsWith))
        .map(
            name ->
                Text.quote(name)
                    + " is not an option of the connector or of Connect, and is ignored"
                    + Text.nearest(name, known)
                        .map(meant -> ". Did you mean " + meant + "?")
                        .orElse("."))
        .toList();
  }
}
