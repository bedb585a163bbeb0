package io.questdb.kafka.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The short cut for a pattern whose fields each have one width, as in {@code dd/MM/yyyy HH:mm:ss}.
 * Text that it cannot read is left to DateTimeFormatter, which is too slow for every row.
 */
final class FixedWidthPattern {
  private static final String FIELDS = "yMdHmsS";
  private static final int[] MAX = {9999, 12, 31, 23, 59, 59, 999_999_999};
  private static final List<String> MONTHS =
      List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");

  /** The text's literal characters, with a zero character at each place that a field has. */
  private final StringBuilder literals = new StringBuilder();

  private final int[] starts = new int[FIELDS.length()];
  private final int[] widths = new int[FIELDS.length()];
  private boolean endsInZone;

  private FixedWidthPattern() {}

  /** Null for a pattern that is not of this kind. */
  static @Nullable FixedWidthPattern of(List<String> tokens) {
    FixedWidthPattern pattern = new FixedWidthPattern();
    for (String token : tokens) {
      if (pattern.endsInZone || !pattern.add(token)) {
        return null;
      }
    }
    return Arrays.stream(pattern.widths, 0, FIELDS.indexOf('s')).allMatch(width -> width > 0)
        ? pattern
        : null;
  }

  private boolean add(String token) {
    int field = FIELDS.indexOf(token.charAt(0));
    if (token.matches("yyyy|MMM?|dd|HH|mm|ss|SSS(UUU(NNN)?)?") && widths[field] == 0) {
      starts[field] = literals.length();
      widths[field] = token.length();
      literals.append("\0".repeat(token.length()));
    } else if (token.matches("'[^'\0]+'|[-T/:., _]")) {
      literals.append(token.replace("'", ""));
    } else {
      endsInZone = token.matches("[zZxX]+");
      return endsInZone;
    }
    return true;
  }

  /** Null for any other form, and for a date that does not exist. */
  @Nullable Instant parse(String text, Zones zones) {
    int length = literals.length();
    if (endsInZone ? text.length() <= length : text.length() != length) {
      return null;
    }
    for (int i = 0; i < length; i++) {
      if (literals.charAt(i) != 0 && literals.charAt(i) != text.charAt(i)) {
        return null;
      }
    }
    int[] values = new int[MAX.length];
    for (int field = 0; field < MAX.length; field++) {
      values[field] = number(text, field);
      if (values[field] < 0 || values[field] > MAX[field]) {
        return null;
      }
    }
    ZoneId zone = endsInZone ? Zones.plainOffset(text, length) : zones.home;
    if (zone == null
        || values[1] == 0
        || values[2] == 0
        || values[2] > Month.of(values[1]).length(Year.isLeap(values[0]))) {
      return null;
    }
    int nanos = values[6] * (widths[6] == 3 ? 1_000_000 : widths[6] == 6 ? 1000 : 1);
    return zones.resolve(
        LocalDateTime.of(values[0], values[1], values[2], values[3], values[4], values[5], nanos),
        zone);
  }

  private int number(String text, int field) {
    int end = starts[field] + widths[field];
    if (FIELDS.charAt(field) == 'M' && widths[field] == 3) {
      return MONTHS.indexOf(text.substring(starts[field], end)) + 1;
    }
    return Digits.read(text, starts[field], end);
  }
}
