package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.config.list.NameList;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Names;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a table's options say about a field.
 *
 * @param timePart its place among the fields that make the row's time, or -1
 * @param listedType the type that {@code symbols} or a like option gives it
 * @param listedByName whether such an option names it in full, and not by a wildcard
 */
public record FieldRole(int timePart, @Nullable ColumnType listedType, boolean listedByName) {
  /**
   * The aliases are the field's lower-cased names. A name in one list beats a wildcard in another.
   */
  static FieldRole of(List<String> aliases, TableConfig config) {
    List<String> timeFields = config.time().fields().stream().map(Names::key).toList();
    ColumnType named = listedType(config, list -> list.names(aliases));
    return new FieldRole(
        aliases.stream().mapToInt(timeFields::indexOf).max().orElse(-1),
        named != null ? named : listedType(config, list -> list.matches(aliases)),
        named != null);
  }

  private static @Nullable ColumnType listedType(
      TableConfig config, Predicate<NameList> listsField) {
    if (listsField.test(config.timestamps())) {
      return ColumnType.TIMESTAMP;
    } else if (listsField.test(config.symbols())) {
      return ColumnType.SYMBOL;
    }
    return listsField.test(config.doubles()) ? ColumnType.DOUBLE : null;
  }
}
