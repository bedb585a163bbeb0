package io.questdb.kafka.jq.builtin;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.questdb.kafka.jq.node.JqMeter;
import java.lang.reflect.Field;
import java.util.concurrent.locks.LockSupport;
import org.joni.Matcher;
import org.joni.Option;

/**
 * Bounds the regex engine's backtracking stack, which has no limit of its own and can fill a heap
 * within a second.
 */
final class Backtracking {
  /** For each slot of the stack. An entry takes 32 bytes, and half of the slots may be empty. */
  static final int BYTES_PER_PLACE = 16;

  /**
   * How long a search may run before its stack is watched. It grows by a few megabytes at most in
   * that time.
   */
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
