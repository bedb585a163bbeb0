package io.questdb.kafka.jq.builtin;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.questdb.kafka.jq.node.JqMeter;
import java.lang.reflect.Field;
import java.util.concurrent.locks.LockSupport;
import org.joni.Matcher;
import org.joni.Option;

/**
 * Bounds the stack of places that a search may go back to. The engine has no limit for it, and can
 * fill a heap well within a second.
 */
final class Backtracking {
  /** A used place takes twice this. The stack doubles, so as few as half of them are used. */
  static final int BYTES_PER_PLACE = 16;

  /** In this time a stack grows by a few megabytes at most. */
  private static final long UNWATCHED = MILLISECONDS.toNanos(2);

  private static final long LOOK_INTERVAL = MILLISECONDS.toNanos(1);
  private static final Field STACK = stackField();

  private Backtracking() {}

  /** Returns what {@link Matcher#search} does. */
  static int search(Matcher matcher, int from, int end, long timeout, JqMeter meter) {
    matcher.setTimeout(UNWATCHED);
    int found = matcher.search(from, end, Option.NONE);
    meter.check(bytes(matcher));
    if (found == Matcher.INTERRUPTED) {
      Thread watcher = new Thread(() -> watch(matcher, meter.maxBytes), "questdb-regex-watch");
      watcher.setDaemon(true);
      watcher.start();
      try {
        matcher.setTimeout(timeout);
        found = matcher.search(from, end, Option.NONE);
      } finally {
        watcher.interrupt();
      }
      meter.check(bytes(matcher));
    }
    return found;
  }

  private static void watch(Matcher matcher, long maxBytes) {
    while (!Thread.currentThread().isInterrupted()) {
      if (bytes(matcher) > maxBytes) {
        matcher.interrupt();
      }
      LockSupport.parkNanos(LOOK_INTERVAL);
    }
  }

  private static long bytes(Matcher matcher) {
    try {
      return STACK.get(matcher) instanceof Object[] stack
          ? (long) BYTES_PER_PLACE * stack.length
          : 0;
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static Field stackField() {
    try {
      Field stack =
          Class.forName(Matcher.class.getPackageName() + ".StackMachine").getDeclaredField("stack");
      stack.setAccessible(true);
      return stack;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
