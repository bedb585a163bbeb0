package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.cli.rollup.sql.Step;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.Durations;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** How long rows and buckets are kept, and how far back each view may then be computed again. */
final class Retention {
  static final String RAW = "raw";

  private Retention() {}

  static Partitioning partitioning(Interval interval) {
    return interval.length().toHours() < 1 ? Partitioning.DAY : Partitioning.MONTH;
  }

  /** QuestDB drops whole partitions, and takes only a TTL of whole partitions. */
  static Ttl roundedUp(String keep, Partitioning unit) {
    if (keep.matches("[1-9]\\d{0,2} *[yY]")) {
      return Ttl.parse(keep.replaceAll("\\D", "") + " YEARS");
    } else if (!Durations.isDuration(keep) || keep.endsWith("M")) {
      throw new CliException("--keep needs times such as 12h, 90d or 10y, not " + Text.quote(keep));
    }
    double hours = Math.max(1, Durations.parse(keep).toSeconds() / 3600.0);
    double months = (hours / 24 + 3) / 30.4;
    return Ttl.parse(
        (int)
                Math.ceil(
                    switch (unit) {
                      case HOUR -> hours;
                      case DAY -> hours / 24;
                      case WEEK -> hours / 24 / 7;
                      case MONTH -> months;
                      case YEAR -> months / 12;
                    })
            + " "
            + unit);
  }

  static long shortestHours(Ttl ttl) {
    return ttl.hours() + 24 * (ttl.months() / 12 * 365L + ttl.months() % 12 * 28L);
  }

  /** A late row makes a view compute its bucket again, which must not reach past the base's TTL. */
  static int refreshLimitHours(Rollups.Level level, Ttl ofBase) {
    long bucket =
        (level.interval().length().toSeconds() + 3599) / 3600
            + (level.interval().isWholeDays() ? 1 : 0);
    long limit = shortestHours(ofBase) - bucket;
    if (limit < 1) {
      throw new CliException(
          "%s is kept for %s, too short to compute buckets of %s from it. Keep it for more than %dh, with --keep"
              .formatted(Text.quote(level.base()), ofBase, level.interval().name(), bucket));
    }
    return Math.toIntExact(limit);
  }

  static boolean isWithin(Ttl refreshLimit, Ttl ofBase) {
    return !ofBase.isSet()
        || (refreshLimit.isSet() && refreshLimit.length().compareTo(ofBase.length()) < 0);
  }

  /** The time before which a TTL has dropped the partitions, or will have after a while. */
  static Instant cutoff(Ttl ttl, Partitioning unit, Instant newest, Duration after) {
    return Span.later(
        Span.BEGINNING, floor(unit, ttl.oldestAt(Span.earlier(newest, Instant.now()).plus(after))));
  }

  /** The start of the time's partition. */
  static Instant floor(Partitioning unit, Instant time) {
    OffsetDateTime day = time.atOffset(ZoneOffset.UTC).truncatedTo(ChronoUnit.DAYS);
    return switch (unit) {
      case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
      case DAY -> day.toInstant();
      case WEEK -> day.with(DayOfWeek.MONDAY).toInstant();
      case MONTH -> day.withDayOfMonth(1).toInstant();
      case YEAR -> day.withDayOfYear(1).toInstant();
    };
  }

  /** The kind is {@code TABLE} or {@code MATERIALIZED VIEW}. */
  static Step set(String kind, String name, Ttl ttl) {
    return new Step("", "ALTER " + kind + " " + Names.sql(name) + " SET TTL " + ttl, name);
  }
}
