package io.questdb.kafka.mapping.convert;

import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.time.EpochUnit;
import io.questdb.kafka.time.InvalidTimeException;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import java.util.Locale;
import java.util.Set;

/** Times that are written as objects: Protobuf's and Firestore's pairs, and MongoDB's dates. */
public final class TimeObjects {
  private static final Set<String> SECONDS_NAMES = Set.of("seconds", "_seconds", "epochsecond");
  private static final Set<String> NANOS_NAMES =
      Set.of("nanos", "nanoseconds", "_nanoseconds", "nano");

  private TimeObjects() {}

  /** Whether the value has such a shape, whatever its numbers are. */
  public static boolean isTime(Value value) {
    Value first = value.kind == Value.Kind.OBJECT ? value.first() : null;
    if (first == null) {
      return false;
    } else if (first.next == null) {
      return first.name.equals("$date") || isIn(SECONDS_NAMES, first);
    }
    return first.next.next == null
        && ((isIn(SECONDS_NAMES, first) && isIn(NANOS_NAMES, first.next))
            || (isIn(NANOS_NAMES, first) && isIn(SECONDS_NAMES, first.next)));
  }

  /** The time, or for a MongoDB date that is spelt out, its text. */
  static Value unwrap(Value object) {
    Value date = object.member("$date");
    if (date != null) {
      Value millis = date.kind == Value.Kind.OBJECT ? date.get("$numberLong") : date;
      return millis == date && date.kind == Value.Kind.TEXT
          ? date
          : time(EpochUnit.MILLIS, whole(millis, Long.MAX_VALUE), 0);
    }
    long seconds = 0;
    long nanos = 0;
    for (Value part = object.first(); part != null; part = part.next) {
      if (isIn(SECONDS_NAMES, part)) {
        seconds = whole(part, Long.MAX_VALUE);
      } else if (!part.isNull()) {
        nanos = whole(part, 999_999_999);
      }
    }
    return time(EpochUnit.SECONDS, seconds, nanos);
  }

  private static Value time(EpochUnit unit, long count, long nanos) {
    return Value.ofTime(unit.toInstant(count, null).plusNanos(nanos), count);
  }

  private static long whole(Value part, long max) {
    try {
      return Numbers.whole(part, -max, max);
    } catch (TypeMismatchException e) {
      throw new InvalidTimeException(String.valueOf(e.getMessage()));
    }
  }

  private static boolean isIn(Set<String> names, Value member) {
    return names.contains(member.name.toLowerCase(Locale.ROOT));
  }
}
