package io.questdb.kafka.time;

import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What an epoch counts. */
public enum EpochUnit {
  /** Told by the number's magnitude. */
  AUTO(0),
  SECONDS(1),
  MILLIS(1000),
  MICROS(1_000_000),
  NANOS(1_000_000_000);

  private final int perSecond;

  EpochUnit(int perSecond) {
    this.perSecond = perSecond;
  }

  /** This unit, or for {@code AUTO} the one that the number's magnitude suggests. */
  public EpochUnit orGuess(long epoch) {
    if (this != AUTO) {
      return this;
    } else if (epoch < 10_000_000_000L) {
      return SECONDS;
    } else if (epoch < 10_000_000_000_000L) {
      return MILLIS;
    }
    return epoch < 10_000_000_000_000_000L ? MICROS : NANOS;
  }

  public Instant toInstant(long whole, @Nullable BigDecimal fraction) {
    int nanosEach = 1_000_000_000 / perSecond;
    long seconds = Math.floorDiv(whole, perSecond);
    long nanos = (long) Math.floorMod(whole, perSecond) * nanosEach;
    if (fraction != null) {
      nanos += fraction.multiply(BigDecimal.valueOf(nanosEach)).longValue();
    }
    if (seconds > Instant.MAX.getEpochSecond() || seconds < Instant.MIN.getEpochSecond()) {
      throw new InvalidTimeException("the number is too large for an epoch in timestamp.units");
    }
    return Instant.ofEpochSecond(seconds, nanos);
  }

  /** The time in this unit, rounded down. */
  public long count(Instant time) {
    try {
      long whole = Math.multiplyExact(time.getEpochSecond(), perSecond);
      return Math.addExact(whole, time.getNano() / (1_000_000_000 / perSecond));
    } catch (ArithmeticException e) {
      throw new InvalidTimeException("it means " + time + ", which is out of the column's range");
    }
  }
}
