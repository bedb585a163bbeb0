package io.questdb.kafka.value;

import io.questdb.kafka.text.Text;
import java.util.HashSet;
import java.util.Set;

/** A key that an object has twice has no one value, whichever of the two a parser would keep. */
public final class RepeatedKeys {
  /** Comparing each pair is quicker than a set for this many members. */
  private static final int FEW = 48;

  private RepeatedKeys() {}

  public static Value refuseIn(Value object) {
    long seen = 0;
    int count = 0;
    for (Value member = object.first(); member != null; member = member.next) {
      if (++count > FEW) {
        return refuseInLarge(object);
      }
      int hash = member.name.hashCode();
      long bit = 1L << (hash & 63);
      for (Value earlier = (seen & bit) == 0 ? null : object.first();
          earlier != null && earlier != member;
          earlier = earlier.next) {
        if (earlier.name.hashCode() == hash && earlier.name.equals(member.name)) {
          throw repeated(member.name);
        }
      }
      seen |= bit;
    }
    return object;
  }

  private static Value refuseInLarge(Value object) {
    Set<String> names = new HashSet<>(4 * FEW);
    for (Value member = object.first(); member != null; member = member.next) {
      if (!names.add(member.name)) {
        throw repeated(member.name);
      }
    }
    return object;
  }

  private static Rejection repeated(String name) {
    return Rejection.Cause.MALFORMED
        .because(
            "The message has the key " + Text.quote(name) + " twice in one object. Send it once.")
        .ofField(name);
  }
}
