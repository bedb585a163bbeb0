package io.questdb.kafka.config;

import io.questdb.kafka.text.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a record's key and value are read, and what their fields are called. */
public record FieldConfig(
    Format format,
    boolean includeKey,
    String keyPrefix,
    String valuePrefix,
    String splitField,
    Map<String, String> renames,
    NameList excluded,
    boolean skipUnsupported) {

  /** What the value converter delivers. */
  public enum Format {
    CONNECT,
    JSON,
    JSON_ENVELOPE
  }

  static FieldConfig read(Settings settings) {
    return new FieldConfig(
        settings.choice(Options.VALUE_FORMAT, Format.class),
        settings.flag(Options.INCLUDE_KEY),
        settings.text(Options.KEY_PREFIX),
        settings.text(Options.VALUE_PREFIX),
        settings.text(Options.SPLIT_FIELD),
        settings
            .parsed(Options.RENAME, text -> renames(settings.list(Options.RENAME)))
            .orElse(Map.of()),
        new NameList(settings.list(Options.EXCLUDE)),
        settings.flag(Options.SKIP_UNSUPPORTED));
  }

  /** Whether one record can give several rows, which then need {@code kafka_index} to differ. */
  public boolean makesSeveralRows() {
    return !splitField.isEmpty();
  }

  /** What {@code fields.rename} calls a field that has these spellings, or null. */
  public @Nullable String newName(List<String> spellings) {
    return spellings.stream().map(renames::get).filter(Objects::nonNull).findFirst().orElse(null);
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
