package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** How long rows and buckets are kept, and how far back each view may then be computed again. */
final class Retention {
  static final String RAW = "raw";

  private Retention() {}

  static Partitioning partitioning(Interval interval) {
    return interval.length().toHours() < 1 ? Partitioning.DAY : Partitioning.MONTH;
  }

  /** QuestDB drops whole partitions, and takes only a TTL of whole partitions. */
  static Ttl roundedUp(Duration keep, Partitioning unit) {
    double hours = Math.max(1, keep.toSeconds() / 3600.0);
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
  static long refreshLimitHours(Rollups.Level level, Ttl ofBase) {
    long bucket =
        (level.interval().length().toSeconds() + 3599) / 3600
            + (level.interval().isWholeDays() ? 1 : 0);
    long limit = shortestHours(ofBase) - bucket;
    if (limit < 1) {
      throw new CliException(
          "%s is kept for %s, too short to compute buckets of %s from it. Keep it for more than %dh, with --keep"
              .formatted(Text.quote(level.base()), ofBase, level.interval().name(), bucket));
    }
    return limit;
  }

  /** The condition that rows meet if this TTL drops their partition at once. */
  static String expired(String time, Ttl ttl, Partitioning unit, Instant newest) {
    Instant now = Instant.now();
    return "%s < date_trunc('%s', '%s'::TIMESTAMP)"
        .formatted(
            Names.sql(time),
            unit.name().toLowerCase(Locale.ROOT),
            ttl.oldestAt(newest.isBefore(now) ? newest : now).truncatedTo(ChronoUnit.SECONDS));
  }
}
