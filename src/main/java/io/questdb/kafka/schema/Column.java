package io.questdb.kafka.schema;

import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column that a table has or is to get.
 *
 * @param symbolOptions capacity, cache and index clauses, rebuilt from their parsed parts
 * @param isRequired whether it is declared NOT NULL, which the connector enforces, since QuestDB
 *     does not
 */
public record Column(String name, ColumnType type, String symbolOptions, boolean isRequired) {
  private static final Pattern ENTRY = Pattern.compile("(?:\"[^\"]*+\"|\\([^)]*+\\)|[^,])++");
  private static final Pattern DECLARATION =
      Pattern.compile("(?:\"([^\"]+)\"|([^\\s\"]+))\\s+(\\S.*)", Pattern.DOTALL);
  private static final Pattern SYMBOL =
      Pattern.compile(
          "SYMBOL((?: CAPACITY (\\d{1,10}))?(?: CACHE| NOCACHE)?(?: INDEX(?: CAPACITY"
              + " (\\d{1,10}))?)?)");

  public Column(String name, ColumnType type) {
    this(name, type, "", false);
  }

  public String key() {
    return Names.key(name);
  }

  public String sql() {
    return Names.sql(name) + " " + type + symbolOptions;
  }

  /** Reads the {@code columns} option. */
  public static List<Column> parseAll(String declarations) {
    List<Column> columns = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Matcher entry = ENTRY.matcher(declarations); entry.find(); ) {
      if (entry.group().isBlank()) {
        continue;
      }
      Column column = parse(entry.group().strip());
      if (!seen.add(column.key())) {
        throw new IllegalArgumentException(Text.quote(column.name) + " is declared twice");
      }
      columns.add(column);
    }
    return List.copyOf(columns);
  }

  private static Column parse(String declaration) {
    Matcher parts = DECLARATION.matcher(declaration);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          Text.quote(declaration) + " is not a name followed by a type, such as: price DOUBLE");
    }
    String name = Names.column(parts.group(1) != null ? parts.group(1) : parts.group(2));
    if (!Names.fits(name, Names.MAX_BYTES)) {
      throw new IllegalArgumentException("the name " + Text.quote(name) + " is too long");
    }
    String clauses = parts.group(3).toUpperCase(Locale.ROOT).replaceAll("\\s+", " ");
    String rest = clauses.replaceFirst(" NOT NULL\\b", "");
    boolean isRequired = !rest.equals(clauses);
    Matcher symbol = SYMBOL.matcher(rest);
    if (symbol.matches()) {
      checkCapacity(symbol, 2, 2, 1 << 30);
      checkCapacity(symbol, 3, 4, 1 << 23);
      return new Column(name, ColumnType.SYMBOL, symbol.group(1), isRequired);
    }
    ColumnType type = ColumnType.parse(rest);
    if (type.kind() == ColumnType.Kind.UNWRITABLE) {
      throw new IllegalArgumentException(
          Text.quote(parts.group(3))
              + " is not a type that can be written. Use BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT,"
              + " DOUBLE, DOUBLE[], DECIMAL(p,s), CHAR, VARCHAR, STRING, TIMESTAMP, TIMESTAMP_NS,"
              + " DATE, UUID, IPv4, LONG256, GEOHASH(nc) or SYMBOL [CAPACITY n] [CACHE|NOCACHE]"
              + " [INDEX [CAPACITY n]], which NOT NULL may follow");
    }
    return new Column(name, type, "", isRequired);
  }

  private static void checkCapacity(Matcher symbol, int group, int min, int max) {
    long capacity = symbol.group(group) == null ? min : Long.parseLong(symbol.group(group));
    if (capacity < min || capacity > max) {
      throw new IllegalArgumentException(
          "CAPACITY " + capacity + " is not between " + min + " and " + max);
    }
  }
}
