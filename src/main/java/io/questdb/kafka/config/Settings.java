package io.questdb.kafka.config;

import io.questdb.kafka.schema.Names;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** Reads typed values from a config, and collects each mistake under its option. */
final class Settings {
  private final Map<String, String> given = new HashMap<>();
  private final ConfigDef definition = Options.definition();
  private final Map<String, ConfigValue> values = new LinkedHashMap<>();

  private final Map<String, String> submitted;

  Settings(Map<String, String> config) {
    submitted = new HashMap<>(config);
    // Forms submit a field that was left empty as "". An empty key prefix has a meaning.
    config.forEach(
        (name, value) -> {
          if (value != null && (!value.isBlank() || name.equals(Options.KEY_PREFIX))) {
            given.put(name, value);
          }
        });
    Map<String, ConfigValue> checked = definition.validateAll(given);
    for (String name : definition.names()) {
      values.put(name, Objects.requireNonNull(checked.get(name)));
    }
  }

  Map<String, String> given() {
    return given;
  }

  /** With the options that were left empty. */
  Map<String, String> submitted() {
    return submitted;
  }

  List<String> mistakes() {
    return values.values().stream().flatMap(value -> value.errorMessages().stream()).toList();
  }

  List<ConfigValue> values() {
    return List.copyOf(values.values());
  }

  boolean isSet(String name) {
    return given.containsKey(name);
  }

  void refuse(String name, String reason) {
    values.computeIfAbsent(name, ConfigValue::new).addErrorMessage(name + ": " + reason);
  }

  /** The empty string for an option with no value. */
  String text(String name) {
    Object value = value(name);
    return value instanceof Password secret ? secret.value() : Objects.toString(value, "");
  }

  String verbatim(String name) {
    return given.getOrDefault(name, "");
  }

  /** As submitted, since Connect's parser would trim it. A file's last newline is no part of it. */
  String secret(String name) {
    return verbatim(name).replaceFirst("\\r?\\n\\z", "");
  }

  Defaults defaults() {
    return choice(Options.DEFAULTS, Defaults.class);
  }

  /** Whether the option is left to {@code defaults=vendor}. */
  boolean isLeftToVendor(String name) {
    return !isSet(name) && defaults() == Defaults.VENDOR;
  }

  boolean flag(String name) {
    return Boolean.parseBoolean(text(name));
  }

  long number(String name) {
    return Long.parseLong(text(name));
  }

  <E extends Enum<E>> E choice(String name, Class<E> type) {
    return Enum.valueOf(type, text(name).toUpperCase(Locale.ROOT));
  }

  List<String> list(String name) {
    return Arrays.stream(text(name).split(","))
        .map(String::strip)
        .filter(s -> !s.isEmpty())
        .toList();
  }

  /** The listed names, lower-cased. */
  List<String> keys(String name) {
    return list(name).stream().map(Names::key).toList();
  }

  /** Empty if the option has no value, or if the parser refuses it, which is then noted. */
  <T> Optional<T> parsed(String name, Function<String, T> parser) {
    try {
      return Optional.of(text(name)).filter(text -> !text.isEmpty()).map(parser);
    } catch (IllegalArgumentException e) {
      refuse(name, String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  /** A refused value reads as the default, so that the other options can still be checked. */
  private @Nullable Object value(String name) {
    ConfigValue value = Objects.requireNonNull(values.get(name));
    return value.errorMessages().isEmpty() ? value.value() : definition.defaultValues().get(name);
  }
}
