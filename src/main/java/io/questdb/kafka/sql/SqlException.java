package io.questdb.kafka.sql;

import io.questdb.kafka.schema.ColumnType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** QuestDB's own refusal of a statement. Its kind is told by the fixed start of its text alone. */
public final class SqlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private static final String WRAPPER = "(?i)(?:Could not create table, )?+";
  private static final Pattern PASSING =
      Pattern.compile(
          WRAPPER
              + "(?:write permission denied|replica access is read-only|\\[\\d+] |could not |no"
              + " space left|cannot (?:open|mmap|allocate|create|read|write) |table busy|table is"
              + " (?:locked|suspended)|timeout, query aborted|global RSS memory"
              + " limit|sun\\.misc\\.Unsafe)");
  private static final Pattern RACE =
      Pattern.compile(
          WRAPPER
              + "(?:\\[-?\\d+\\]:? )?(?:table (?:does not exist|is dropped|already exists|name is"
              + " reserved)|cached query plan|duplicate column|column (?:'[^']*' )?already"
              + " exists)");
  private static final Pattern EXISTING_COLUMN =
      Pattern.compile(
          "column (?:'[^']*' )?already exists(?: with a different column type \\[current type=(.*),"
              + " requested)?");

  public SqlException(String error) {
    super(error);
  }

  /** A read-only server or an error from its operating system. */
  boolean isPassing() {
    return !isRace() && PASSING.matcher(getMessage()).lookingAt();
  }

  /** Another client changed the table first. */
  public boolean isRace() {
    return RACE.matcher(getMessage()).lookingAt();
  }

  public boolean saysColumnExists() {
    return EXISTING_COLUMN.matcher(getMessage()).lookingAt();
  }

  /** The type of a column that was to be added with another. */
  public @Nullable ColumnType existingType() {
    Matcher column = EXISTING_COLUMN.matcher(getMessage());
    return column.lookingAt() && column.group(1) != null ? ColumnType.parse(column.group(1)) : null;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
