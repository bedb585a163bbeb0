package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Names;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Picks the column of a field that is not a time, where the first value would not pick it well. */
final class TypeAdvisor {
  private static final Pattern ID =
      Pattern.compile(".*_(id|uuid|guid|serial|sn|imei|zip|phone|hash)_");
  private static final Pattern COUNTER =
      Pattern.compile(
          ".*_(count|counter|cnt|seq|sequence|bytes|octets|packets|pkts|errors|requests|offset|index|code|status|port|pid|asn|vlan)_");
  private static final Pattern MONEY =
      Pattern.compile(".*_(price|amount|cost|fee|fare|tax|subtotal|balance|revenue|usd|eur|gbp)_");
  private static final Pattern FREE_TEXT =
      Pattern.compile(".*_(message|msg|body|text|description|note|comment|url|payload)_");
  private static final Pattern VERSION = Pattern.compile(".*(version|_fw|_firmware)_");
  private static final int SPARE_DIGITS = 8;
  private static final int LONGEST_SYMBOL = 64;

  /** With fewer values than this, no field can show that it repeats. */
  private static final int ENOUGH_VALUES = 10;

  private final Suggestion suggestion;
  private final String rescueColumn;
  private final int rows;
  private final Set<String> placeholders = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  TypeAdvisor(Suggestion suggestion, String rescueColumn, int rows) {
    this.rows = rows;
    this.suggestion = suggestion;
    this.rescueColumn = rescueColumn;
  }

  /** Whether its name says that its numbers identify or count something. */
  static boolean isIdOrCounter(FieldProfile field) {
    return ID.matcher(field.words()).matches() || COUNTER.matcher(field.words()).matches();
  }

  static boolean isLabelOrCounter(String name) {
    FieldProfile field = new FieldProfile(name, name);
    return isIdOrCounter(field) || VERSION.matcher(field.words()).matches();
  }

  void advise(FieldProfile field) {
    boolean label =
        (field.numbersAsText > 0 || field.numbers < field.values)
            && (ID.matcher(field.words()).matches() || VERSION.matcher(field.words()).matches());
    boolean typed = field.schemaTyped == field.values;
    if (field.values == 0) {
      notePlaceholders(field);
      suggestion.explain(
          field.path, "the sample has no value for it, so its first value will choose its column");
    } else if (field.numbers * 2 >= field.values && !label && !(typed && field.numbersAsText > 0)) {
      notePlaceholders(field);
      if (!typed) {
        adviseNumber(field);
      }
    } else if (field.withComma * 2 > field.values && !typed) {
      suggestion.explain(
          field.path,
          "it stays text, since a comma in a number can mark decimals or thousands. For decimals,"
              + " set decimal.separator to a comma, and list the field in doubles");
    } else if (field.booleans == field.values && field.values < rows && !typed) {
      declare(
          field,
          ColumnType.SYMBOL,
          "it is sometimes missing, which a BOOLEAN would store as false");
    } else if (field.booleans == field.values && field.booleansAsText > 0 && !typed) {
      notePlaceholders(field);
      declare(field, ColumnType.BOOLEAN, "true and false come as text");
    } else if (field.quotedLevels == field.values) {
      declare(
          field, ColumnType.array(2), "it holds rows of numbers as text, as an order book does");
    } else if (field.booleans == field.values || field.containers == field.values) {
      notePlaceholders(field);
    } else if (!typed) {
      adviseText(field);
    }
  }

  private void adviseNumber(FieldProfile field) {
    // One word in the first row would make its column text for good.
    boolean isCsv = suggestion.options.containsKey(Options.CSV_COLUMNS);
    boolean whole = field.wholes == field.numbers;
    if (field.beyondDouble
        && (!whole || field.beyondLong)
        && field.wholeDigits + field.fractionDigits < 70) {
      declare(field, roomyDecimal(field), "a DOUBLE would round its values");
    } else if (!whole
        && MONEY.matcher(field.words()).matches()
        && field.fractionDigits <= 8
        && field.wholeDigits < 11) {
      declare(field, roomyDecimal(field), "its name suggests money, whose sums should be exact");
    } else if (whole && (field.beyondDouble || isIdOrCounter(field))) {
      declare(
          field,
          ColumnType.LONG,
          field.beyondDouble
              ? "a DOUBLE would round its values"
              : "its name and its whole numbers suggest an id or a counter");
    } else if (field.numbersAsText > 0
        || field.numbers < field.values
        || field.schemaTyped > 0
        || !field.placeholders.isEmpty()
        || isCsv) {
      suggestion.list(
          Options.DOUBLES,
          field.column(),
          field.numbersAsText > 0 || isCsv
              ? "its numbers come as text"
              : "it is a number, though not every value shows that");
    }
    if (field.numbers < field.values && !suggestion.options.containsKey(Options.RESCUE_COLUMN)) {
      suggestion.set(
          Options.RESCUE_COLUMN,
          rescueColumn,
          "values such as some of " + field.path + " are no numbers, and are kept there");
    }
  }

  /** A DECIMAL rejects what it cannot hold exactly, and later values may have more digits. */
  private static ColumnType roomyDecimal(FieldProfile field) {
    int scale = field.fractionDigits == 0 ? 0 : field.fractionDigits + SPARE_DIGITS;
    int precision = field.wholeDigits + SPARE_DIGITS + scale <= 38 ? 38 : 76;
    return ColumnType.decimal(
        precision,
        Math.min(
            scale, Math.max(field.fractionDigits, precision - field.wholeDigits - SPARE_DIGITS)));
  }

  private void adviseText(FieldProfile field) {
    boolean repeats = field.distinct.size() * 2 <= field.values && field.distinct.size() < 5000;
    boolean tooFew =
        field.values < ENOUGH_VALUES
            && !field.words().matches("(_header_ce)?_id_")
            && field.longest < 32;
    if ((repeats || tooFew)
        && field.longest <= LONGEST_SYMBOL
        && field.containers == 0
        && !FREE_TEXT.matcher(field.words()).matches()) {
      suggestion.list(
          Options.SYMBOLS,
          field.column(),
          repeats
              ? field.distinct.size() + " distinct in " + Terminal.count(field.values, "value")
              : "it is short text, and the sample is too small to show more");
    } else if (field.numbers > field.numbersAsText
        || field.booleans > field.booleansAsText
        || field.containers > 0) {
      declare(field, ColumnType.VARCHAR, "its values are of several kinds");
    }
  }

  void declare(FieldProfile field, ColumnType type, String reason) {
    String name = field.column().matches("\\w+") ? field.column() : Names.sql(field.column());
    suggestion.list(Options.COLUMNS, name + " " + type, reason);
  }

  void notePlaceholders(FieldProfile field) {
    placeholders.addAll(field.placeholders);
  }

  /** The option replaces the default list, so that is repeated. */
  void finish() {
    if (!placeholders.isEmpty()) {
      String seen = String.join(", ", placeholders);
      placeholders.addAll(
          List.of(
              String.valueOf(Options.definition().defaultValues().get(Options.NULL_VALUES))
                  .split(",")));
      suggestion.options.put(Options.NULL_VALUES, String.join(",", placeholders));
      suggestion.explain(Options.NULL_VALUES, "the sample has " + seen + " in place of a value");
    }
  }
}
