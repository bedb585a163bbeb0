package io.questdb.kafka.config;

import io.questdb.kafka.config.list.NameList;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;

/**
 * The {@code tables.<name>.<option>} settings, each of which replaces an option for some tables.
 */
public final class TableOverrides {
  static final String PREFIX = "tables.";

  private static final List<String> OPTIONS =
      List.of(
          Options.COLUMNS,
          Options.SYMBOLS,
          Options.DOUBLES,
          Options.INTEGERS_AS,
          Options.DEDUP_KEYS,
          Options.PARTITION_BY,
          Options.TTL,
          Options.UNKNOWN_FIELDS,
          Options.NULL_VALUES,
          Options.RESCUE_COLUMN,
          Options.TIME_FIELD,
          Options.TIME_FROM_KAFKA,
          Options.TIME_MISSING,
          Options.TIME_UNITS,
          Options.TIME_FORMAT,
          Options.TIME_COLUMNS,
          Options.TIME_ZONE,
          Options.TIME_AMBIGUOUS,
          Options.TIME_MAX_AHEAD,
          Options.TIME_MIN);

  /** Weakest first: short patterns, long patterns, exact names. */
  private static final Comparator<String> PRECEDENCE =
      Comparator.comparing((String name) -> !name.contains("*"))
          .thenComparingInt(String::length)
          .thenComparing(Comparator.naturalOrder());

  private final Map<String, String> shared;
  private final boolean hasSql;

  /** By lower-cased name or pattern, the full key of each option that is set for it. */
  private final SortedMap<String, Map<String, String>> keys = new TreeMap<>(PRECEDENCE);

  private final Map<String, String> submitted;
  private final Map<List<String>, TableConfig> merged = new ConcurrentHashMap<>();

  TableOverrides(Settings settings, boolean hasSql) {
    this.shared = settings.given();
    this.submitted = settings.submitted();
    this.hasSql = hasSql;
    merged.put(List.of(), TableConfig.read(settings, hasSql));
    for (String key : submitted.keySet()) {
      optionOf(key, OPTIONS)
          .ifPresent(
              option ->
                  keys.computeIfAbsent(
                          Names.key(
                              key.substring(PREFIX.length(), key.length() - option.length() - 1)),
                          name -> new TreeMap<>())
                      .put(option, key));
    }
    Set<String> sharedMistakes = Set.copyOf(settings.mistakes());
    keys.forEach((name, own) -> check(name, own, sharedMistakes, settings));
  }

  private static Optional<String> optionOf(String key, Collection<String> options) {
    return options.stream()
        .filter(
            option ->
                key.startsWith(PREFIX)
                    && key.endsWith("." + option)
                    && key.length() > PREFIX.length() + option.length() + 1)
        .max(Comparator.comparingInt(String::length));
  }

  static boolean isKey(String key) {
    return optionOf(key, OPTIONS).isPresent();
  }

  /** What is wrong with a key that starts like an override but is none. */
  static Optional<String> mistake(String key) {
    Optional<String> misplaced =
        optionOf(key, Options.definition().names())
            .map(
                option ->
                    option
                        + " cannot be set for one table. These can: "
                        + String.join(", ", OPTIONS));
    for (int dot = key.indexOf('.', PREFIX.length());
        dot > 0 && misplaced.isEmpty();
        dot = key.indexOf('.', dot + 1)) {
      String table = key.substring(0, dot + 1);
      misplaced =
          Text.nearest(key.substring(dot + 1), OPTIONS)
              .map(meant -> "there is no such option; did you mean " + table + meant + "?");
    }
    return misplaced;
  }

  private void check(
      String name, Map<String, String> own, Set<String> sharedMistakes, Settings settings) {
    Settings trial = settingsOf(matching(name));
    TableConfig unused = TableConfig.read(trial, hasSql);
    for (ConfigValue value : trial.values()) {
      for (String mistake : value.errorMessages()) {
        if (!sharedMistakes.contains(mistake)) {
          settings.refuse(own.getOrDefault(value.name(), own.values().iterator().next()), mistake);
        }
      }
    }
  }

  TableConfig forTable(String table) {
    return merged.computeIfAbsent(
        matching(Names.key(table)),
        names -> {
          Settings settings = settingsOf(names);
          TableConfig config = TableConfig.read(settings, hasSql);
          if (!settings.mistakes().isEmpty()) {
            throw new ConfigException(
                "The settings of %s together do not suit table %s: %s"
                    .formatted(names, Text.quote(table), String.join("; ", settings.mistakes())));
          }
          return config;
        });
  }

  /** Whether the config gives the option a value for this table. */
  public boolean isSet(String table, String option) {
    return settingsOf(matching(Names.key(table))).isSet(option);
  }

  private List<String> matching(String name) {
    return keys.keySet().stream()
        .filter(pattern -> new NameList(List.of(pattern)).matches(List.of(name)))
        .toList();
  }

  private Settings settingsOf(List<String> names) {
    Map<String, String> options = new HashMap<>(shared);
    for (String name : names) {
      Map<String, String> own = Objects.requireNonNull(keys.get(name));
      // A row has one time, so naming its source replaces the shared source of either kind.
      if (own.containsKey(Options.TIME_FIELD) || own.containsKey(Options.TIME_FROM_KAFKA)) {
        options.remove(Options.TIME_FIELD);
        options.remove(Options.TIME_FROM_KAFKA);
      }
      own.forEach((option, key) -> options.put(option, Objects.toString(submitted.get(key), "")));
    }
    return new Settings(options);
  }
}
