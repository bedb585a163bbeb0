package io.questdb.kafka.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How a record's key and value are read, and what their fields are called.
 *
 * @param splitField in the form that ignores letter case, or empty
 */
public record FieldConfig(
    Format format,
    boolean includeKey,
    String keyPrefix,
    String valuePrefix,
    String splitField,
    Map<String, String> renames,
    NameList excluded,
    NameList symbols,
    NameList doubles,
    NameList timestamps,
    boolean skipUnsupported) {

  /** What the value converter delivers. */
  public enum Format {
    CONNECT,
    JSON,
    JSON_ENVELOPE
  }

  static FieldConfig read(Settings settings) {
    refuseOverlap(settings, Options.DOUBLES, Options.SYMBOLS);
    refuseOverlap(settings, Options.TIME_COLUMNS, Options.SYMBOLS);
    refuseOverlap(settings, Options.TIME_COLUMNS, Options.DOUBLES);
    return new FieldConfig(
        settings.choice(Options.VALUE_FORMAT, Format.class),
        settings.flag(Options.INCLUDE_KEY),
        settings.text(Options.KEY_PREFIX),
        settings.text(Options.VALUE_PREFIX),
        Names.key(settings.text(Options.SPLIT_FIELD)),
        settings
            .parsed(Options.RENAME, text -> renames(settings.list(Options.RENAME)))
            .orElse(Map.of()),
        new NameList(settings.list(Options.EXCLUDE)),
        new NameList(settings.keys(Options.SYMBOLS)),
        new NameList(settings.keys(Options.DOUBLES)),
        new NameList(settings.keys(Options.TIME_COLUMNS)),
        settings.flag(Options.SKIP_UNSUPPORTED));
  }

  private static void refuseOverlap(Settings settings, String option, String other) {
    settings.keys(option).stream()
        .filter(settings.keys(other)::contains)
        .findFirst()
        .ifPresent(name -> settings.refuse(option, Text.quote(name) + " is in " + other + " too"));
  }

  private static Map<String, String> renames(List<String> pairs) {
    Map<String, String> renames = new HashMap<>();
    for (String pair : pairs) {
      // The last colon, since a field's name may hold one and a column's may not.
      int colon = pair.lastIndexOf(':');
      if (colon < 1 || colon == pair.length() - 1) {
        throw new IllegalArgumentException(Text.quote(pair) + " is not a pair such as old:new");
      }
      String from = pair.substring(0, colon).strip();
      if (renames.put(from, pair.substring(colon + 1).strip()) != null) {
        throw new IllegalArgumentException(Text.quote(from) + " is renamed twice");
      }
    }
    return Map.copyOf(renames);
  }
}
