package io.questdb.kafka.schema;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A QuestDB column type.
 *
 * @param size a decimal's precision, a geohash's bits or an array's dimensions
 * @param scale a decimal's digits after the point
 */
public record ColumnType(Kind kind, int size, int scale) {
  public static final ColumnType BOOLEAN = of(Kind.BOOLEAN);
  public static final ColumnType INT = of(Kind.INT);
  public static final ColumnType LONG = of(Kind.LONG);
  public static final ColumnType DOUBLE = of(Kind.DOUBLE);
  public static final ColumnType SYMBOL = of(Kind.SYMBOL);
  public static final ColumnType VARCHAR = of(Kind.VARCHAR);
  public static final ColumnType TIMESTAMP = of(Kind.TIMESTAMP);
  public static final ColumnType TIMESTAMP_NS = of(Kind.TIMESTAMP_NS);

  public static final int MAX_PRECISION = 76;
  public static final int MAX_DIMENSIONS = 32;

  /** For decimals whose scale is not known ahead: 38 digits on each side of the point. */
  public static final ColumnType WIDE_DECIMAL = decimal(MAX_PRECISION, 38);

  private static final Pattern DECIMAL =
      Pattern.compile("DECIMAL(?:\\((\\d\\d?)(?:,(\\d\\d?))?\\))?");
  private static final Pattern GEOHASH = Pattern.compile("GEOHASH\\((\\d\\d?)([BC])\\)");
  private static final Pattern ARRAY = Pattern.compile("DOUBLE((?:\\[]){1,32})");

  /** The families of types. Each up to {@code LONG256} is also a type's whole name. */
  public enum Kind {
    BOOLEAN,
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    CHAR,
    STRING,
    VARCHAR,
    SYMBOL,
    TIMESTAMP,
    TIMESTAMP_NS,
    DATE,
    UUID,
    IPV4,
    LONG256,
    DECIMAL,
    GEOHASH,
    ARRAY,
    /** BINARY, and whatever else the line protocol cannot write. */
    UNWRITABLE
  }

  private static ColumnType of(Kind kind) {
    return new ColumnType(kind, 0, 0);
  }

  public static ColumnType decimal(int precision, int scale) {
    return new ColumnType(Kind.DECIMAL, precision, scale);
  }

  public static ColumnType array(int dimensions) {
    return new ColumnType(Kind.ARRAY, dimensions, 0);
  }

  /** Reads a type as users and the server spell it. Any other text is {@code UNWRITABLE}. */
  public static ColumnType parse(String sql) {
    String type = sql.toUpperCase(Locale.ROOT).replaceAll("\\s", "");
    Matcher decimal = DECIMAL.matcher(type);
    if (decimal.matches()) {
      if (decimal.group(1) == null) {
        return decimal(18, 3);
      }
      int precision = Integer.parseInt(decimal.group(1));
      int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
      boolean legal = precision >= Math.max(1, scale) && precision <= MAX_PRECISION;
      return legal ? decimal(precision, scale) : of(Kind.UNWRITABLE);
    }
    Matcher geohash = GEOHASH.matcher(type);
    if (geohash.matches()) {
      int bits = Integer.parseInt(geohash.group(1)) * (geohash.group(2).equals("C") ? 5 : 1);
      return bits >= 1 && bits <= 60 ? new ColumnType(Kind.GEOHASH, bits, 0) : of(Kind.UNWRITABLE);
    }
    Matcher array = ARRAY.matcher(type);
    if (array.matches()) {
      return array(array.group(1).length() / 2);
    }
    for (Kind kind : Kind.values()) {
      if (kind.compareTo(Kind.LONG256) <= 0 && kind.name().equals(type)) {
        return of(kind);
      }
    }
    return of(Kind.UNWRITABLE);
  }

  /** The type that QuestDB gives a column that it creates by itself from this type's cells. */
  public ColumnType asAutoCreated() {
    return switch (kind) {
      case BYTE, SHORT, INT -> LONG;
      case FLOAT -> DOUBLE;
      case DATE -> TIMESTAMP;
      case CHAR, STRING, UUID, IPV4, GEOHASH, DECIMAL -> VARCHAR;
      default -> this;
    };
  }

  public boolean isText() {
    return kind == Kind.VARCHAR || kind == Kind.SYMBOL || kind == Kind.STRING;
  }

  /** False for the types in which QuestDB stores a missing value as false or 0. */
  public boolean hasNull() {
    return kind != Kind.BOOLEAN && kind != Kind.BYTE && kind != Kind.SHORT;
  }

  public boolean isNumber() {
    return switch (kind) {
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL -> true;
      default -> false;
    };
  }

  public boolean isTimestamp() {
    return kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NS;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + size + "," + scale + ")";
      case GEOHASH -> "GEOHASH(" + (size % 5 == 0 ? size / 5 + "c" : size + "b") + ")";
      case ARRAY -> "DOUBLE" + "[]".repeat(size);
      default -> kind.name();
    };
  }
}
