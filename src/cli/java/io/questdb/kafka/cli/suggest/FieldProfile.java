package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What the sample shows of one field. */
final class FieldProfile {
  private static final int MAX_DISTINCT = 5000;

  /** Leading zeros, or a plus before many digits, make a code or a phone number. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(-|\\+(?!\\d{7}))?(0|[1-9]\\d{0,40}|(?=\\.\\d))(\\.\\d{1,38})?([eE][+-]?\\d{1,2})?");

  private static final Pattern QUOTED_LEVELS =
      Pattern.compile("\\[(?:\\[(?:\"-?[\\d.]++\",?)++],?)++]");

  private static final Pattern WITH_COMMA =
      Pattern.compile("[+-]?[\\d.]{1,20}(,\\d+){1,6}(\\.\\d+)?");
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?i)n/?a|n\\.a\\.|null|none|nil|-+|\\?|unknown|unavailable|undefined|missing|offline|invalid|no"
              + " data|err(or)?|#[A-Z/0]{3,5}[!?]?|nan|[+-]?inf(inity)?|0000-00-00.*|__debezium_unavailable_value");
  private static final Set<String> SENTINELS =
      Set.of("-999", "-9999", "-99999", "-999.9", "-9999.9");

  /** With dots, as the messages spell it. */
  final String path;

  /** What options call it: its path without a split array, or its new name. */
  String name;

  /** The rows that have it, by number. */
  final BitSet rows = new BitSet();

  /** Every value that says something, and those of each kind. */
  int values;

  int numbers;
  int numbersAsText;
  int wholes;
  int withComma;
  int booleans;
  int booleansAsText;
  int containers;
  int quotedLevels;
  int schemaTyped;
  boolean beyondDouble;
  boolean beyondLong;
  int wholeDigits;
  int fractionDigits;
  int longest;

  final Set<String> placeholders = new TreeSet<>();
  final Set<String> distinct = new HashSet<>();

  /** Some of the values, to try as times. */
  final List<Value> examples = new ArrayList<>();

  private final List<Value> all = new ArrayList<>();

  FieldProfile(String path, String name) {
    this.path = path;
    this.name = name;
  }

  void add(Value value) {
    all.add(value);
    if (value.isEmpty()) {
      return;
    }
    String text =
        value.kind == Value.Kind.DOUBLE ? ValueText.json(value) : ValueText.of(value).strip();
    if (value.kind == Value.Kind.TEXT
        ? isPlaceholder(text)
        : SENTINELS.contains(text.replaceFirst("\\.0$", ""))) {
      placeholders.add(text.startsWith("0000") ? "0000-00-00" : text);
      return;
    }
    values++;
    longest = Math.max(longest, text.length());
    schemaTyped += hasTypeFromSchema(value) ? 1 : 0;
    if (distinct.size() < MAX_DISTINCT && distinct.add(Text.oneLine(text, 100))) {
      examples.add(value);
    }
    if (value.hasMembers()) {
      containers++;
      quotedLevels += QUOTED_LEVELS.matcher(text).matches() ? 1 : 0;
    } else if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      booleans++;
      booleansAsText += value.kind == Value.Kind.TEXT ? 1 : 0;
    } else if (WITH_COMMA.matcher(text).matches()) {
      withComma++;
    } else if (NUMBER.matcher(text).matches()) {
      addNumber(new BigDecimal(text), value.kind);
    }
  }

  /** A whole number that is too large for a LONG has that type in any format. */
  private static boolean hasTypeFromSchema(Value value) {
    return value.schemaType != null
        && !(value.kind == Value.Kind.DECIMAL && value.schemaType.equals(ColumnType.LONG));
  }

  static boolean isPlaceholder(String text) {
    return PLACEHOLDER.matcher(text).matches();
  }

  private void addNumber(BigDecimal number, Value.Kind kind) {
    numbers++;
    numbersAsText += kind == Value.Kind.TEXT ? 1 : 0;
    wholes += number.scale() == 0 ? 1 : 0;
    wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
    fractionDigits = Math.max(fractionDigits, number.scale());
    beyondLong |= number.unscaledValue().abs().bitLength() >= Long.SIZE;
    beyondDouble |=
        number.scale() == 0
            ? number.unscaledValue().bitLength() > 53
            : number.stripTrailingZeros().precision() > 17;
  }

  /** Takes in the values of a field that goes to the same column. */
  void absorb(FieldProfile other) {
    other.all.forEach(this::add);
    rows.or(other.rows);
  }

  String column() {
    return Names.column(name);
  }

  /** The words of the path's last part, lower-cased and between underscores. */
  String words() {
    return words(path);
  }

  static String words(String path) {
    return "_"
        + path.substring(path.lastIndexOf('.') + 1)
            .replaceAll("^[^A-Za-z0-9]+|_\\d$", "")
            .replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "_")
            .toLowerCase(Locale.ROOT)
        + "_";
  }
}
