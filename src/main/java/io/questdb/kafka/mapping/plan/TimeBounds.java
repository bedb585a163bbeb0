package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.TimeConfig;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.time.Durations;
import io.questdb.kafka.time.InvalidTimeException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The times that a table's rows may have, and those that its TTL keeps. */
public final class TimeBounds {
  private static final Duration TTL_GUARD = Duration.ofDays(1);

  private final @Nullable Duration maxAhead;
  private final boolean guardsTtl;
  private final Instant min;
  private final long ttlSeconds;

  TimeBounds(TimeConfig config, Ttl ttl, ServerCapabilities server) {
    guardsTtl = config.maxAhead() == null && ttl.isSet() && !server.ttlFollowsClock();
    maxAhead = guardsTtl ? TTL_GUARD : config.maxAhead();
    min = config.min();
    ttlSeconds = ttl.length().toSeconds();
  }

  /** Throws {@link InvalidTimeException}. */
  public Instant check(Instant time) {
    if (time.isBefore(min)) {
      throw new InvalidTimeException(
          "it means "
              + time
              + ", which is before the "
              + min
              + " of timestamp.min. Check the producer's clock");
    } else if (maxAhead != null && time.getEpochSecond() - now() > maxAhead.toSeconds()) {
      throw new InvalidTimeException(
          "it means %s, which is further ahead than the %s of timestamp.max.ahead. %sCheck the producer's clock, and timestamp.units"
              .formatted(
                  time,
                  Durations.format(maxAhead),
                  guardsTtl
                      ? "This server counts TTL back from the newest row, so it would erase the"
                          + " table's rows. "
                      : ""));
    }
    return time;
  }

  public boolean isExpired(Instant time) {
    return ttlSeconds > 0 && now() - time.getEpochSecond() > ttlSeconds;
  }

  private static long now() {
    return System.currentTimeMillis() / 1000;
  }
}
