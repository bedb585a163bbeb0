package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.stream.IntStream;

/**
 * The width of a bucket, as {@code SAMPLE BY} spells it.
 *
 * @param length with each month at its longest
 */
record Interval(String name, Duration length) {
  private static final Duration DAY = Duration.ofDays(1);

  static Interval parse(String text) {
    if (!text.matches("[1-9]\\d{0,4}[smhdM]")) {
      throw new CliException(
          Text.quote(text) + " is not an interval such as 30s, 5m, 1h, 1d or 1M");
    }
    return new Interval(
        text,
        text.endsWith("M")
            ? Durations.parse(text.replace('M', 'd')).multipliedBy(31)
            : Durations.parse(text));
  }

  /** The start of the bucket that is this many after the time's, as QuestDB aligns them. */
  Instant start(Instant time, int ahead, ZoneId zone) {
    if (!isWholeDays()) {
      return Instant.ofEpochSecond(align(time.getEpochSecond(), length.toSeconds(), ahead));
    }
    LocalDate day = LocalDate.ofInstant(time, zone);
    long months = (day.getYear() - 1970) * 12L + day.getMonthValue() - 1;
    LocalDate first =
        name.endsWith("M")
            ? LocalDate.EPOCH.plusMonths(align(months, length.toDays() / 31, ahead))
            : LocalDate.ofEpochDay(align(day.toEpochDay(), length.toDays(), ahead));
    return first.atStartOfDay(zone).toInstant();
  }

  private static long align(long count, long step, int ahead) {
    return (Math.floorDiv(count, step) + ahead) * step;
  }

  /** QuestDB refreshes a view of other months in parts, and shows each part as a bucket. */
  boolean fitsYear() {
    return !name.endsWith("M") || 12 % (length.toDays() / 31) == 0;
  }

  boolean isWholeDays() {
    return length.toSeconds() % DAY.toSeconds() == 0;
  }

  /** Whether each of this interval's buckets lies within one of the other's. */
  boolean nestsIn(Interval coarser, ZoneId zone) {
    if (name.endsWith("M") && !coarser.name.endsWith("M")) {
      return false;
    }
    boolean byDays = coarser.name.endsWith("M") && !name.endsWith("M");
    if (!divides((byDays ? DAY : coarser.length).toSeconds())) {
      return false;
    }
    Instant now = Instant.now();
    return isWholeDays()
        || !coarser.isWholeDays()
        || IntStream.range(0, 12)
            .allMatch(
                month ->
                    divides(
                        zone.getRules()
                            .getOffset(now.minus(DAY.multipliedBy(30L * month)))
                            .getTotalSeconds()));
  }

  private boolean divides(long seconds) {
    return seconds % length.toSeconds() == 0;
  }
}
