package io.questdb.kafka.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What Debezium sends for a large column that an update has left unchanged, in the form that it
 * gives each type and that converters then give that.
 */
public final class DebeziumPlaceholder {
  private static final String TEXT = "__debezium_unavailable_value";
  private static final byte[] BYTES = TEXT.getBytes(UTF_8);
  private static final BigInteger UNSCALED = new BigInteger(BYTES);
  private static final String IN_UUID_ARRAY = UUID.nameUUIDFromBytes(BYTES).toString();

  private static final Set<String> SPELLINGS =
      Set.of(
          TEXT,
          Base64.getEncoder().encodeToString(BYTES),
          HexFormat.of().formatHex(BYTES),
          // An hstore, as JSON.
          "{\"" + TEXT + "\":\"" + TEXT + "\"}");

  /** A bit for each length of a spelling, so that most text is ruled out without a look-up. */
  private static final long LENGTHS =
      SPELLINGS.stream()
          .mapToLong(text -> 1L << (text.length() % Long.SIZE))
          .reduce(0, (a, b) -> a | b);

  private DebeziumPlaceholder() {}

  public static boolean is(Value value) {
    return switch (value.kind) {
      case TEXT -> mayHaveLength(value.text().length()) && SPELLINGS.contains(value.text());
      case BYTES -> Arrays.equals(value.bytes(), BYTES);
      case DECIMAL -> value.decimal().unscaledValue().equals(UNSCALED);
      case ARRAY -> isArray(value.first());
      case OBJECT -> isMap(value.first());
      default -> false;
    };
  }

  /** In characters or in bytes, since each spelling is ASCII. */
  public static boolean mayHaveLength(int length) {
    return (LENGTHS & 1L << (length % Long.SIZE)) != 0 && length <= 3 * TEXT.length();
  }

  /** Whether a map with this key alone is the placeholder. */
  public static boolean isKey(String name) {
    return name.equals(TEXT);
  }

  private static boolean isMap(@Nullable Value first) {
    return first != null && first.next == null && isKey(first.name);
  }

  /** An array has it as its one element, or has its bytes as numbers. */
  private static boolean isArray(@Nullable Value first) {
    if (first != null && first.next == null) {
      return is(first) || (first.kind == Value.Kind.TEXT && first.text().equals(IN_UUID_ARRAY));
    }
    Value element = first;
    for (byte b : BYTES) {
      if (element == null
          || !(element.kind == Value.Kind.DOUBLE
              ? element.asDouble() == b
              : element.kind == Value.Kind.WHOLE && element.number == b)) {
        return false;
      }
      element = element.next;
    }
    return element == null;
  }
}
