package io.questdb.kafka.config;

import io.questdb.kafka.config.list.NameList;
import io.questdb.kafka.config.list.Renames;
import java.util.List;

/**
 * How a record's key and value are read, and what their fields are called.
 *
 * @param jq the program, or empty
 * @param splitField or empty
 */
public record FieldConfig(
    ValueFormat format,
    PayloadConfig payload,
    String jq,
    boolean includeKey,
    String keyPrefix,
    String valuePrefix,
    String splitField,
    boolean skipsEmptySplit,
    boolean storesTombstones,
    Renames renames,
    NameList excluded,
    boolean skipUnsupported,
    Defaults defaults) {

  static FieldConfig read(Settings settings) {
    return new FieldConfig(
        ValueFormat.of(settings),
        PayloadConfig.read(settings),
        settings.text(Options.VALUE_JQ),
        settings.flag(Options.INCLUDE_KEY),
        settings.text(Options.KEY_PREFIX),
        settings.text(Options.VALUE_PREFIX),
        settings.text(Options.SPLIT_FIELD),
        settings.text(Options.SPLIT_EMPTY).equalsIgnoreCase("skip"),
        settings.text(Options.TOMBSTONES).equalsIgnoreCase("row"),
        settings
            .parsed(Options.RENAME, text -> new Renames(settings.list(Options.RENAME)))
            .orElseGet(() -> new Renames(List.of())),
        new NameList(settings.list(Options.EXCLUDE)),
        settings.flag(Options.SKIP_UNSUPPORTED),
        settings.defaults());
  }

  /** What comes before an element's field in its path, such as {@code items.}. Else empty. */
  public String elementPrefix() {
    return splitField.isEmpty() || splitField.equals(".") ? "" : splitField + ".";
  }

  /** For an element's fields, which renames and exclusions can name by their path too. */
  public FieldConfig forElements() {
    return new FieldConfig(
        format,
        payload,
        jq,
        includeKey,
        keyPrefix,
        valuePrefix,
        splitField,
        skipsEmptySplit,
        storesTombstones,
        renames.under(elementPrefix()),
        excluded.under(elementPrefix()),
        skipUnsupported,
        defaults);
  }

  /** Whether one record can give several rows, which then need {@code kafka_index} to differ. */
  public boolean makesSeveralRows() {
    return !splitField.isEmpty() || !jq.isEmpty() || format.hasSeveralRows;
  }
}
