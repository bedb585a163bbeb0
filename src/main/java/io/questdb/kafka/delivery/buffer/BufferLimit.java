package io.questdb.kafka.delivery.buffer;

/** How much heap a task's records may take. */
@FunctionalInterface
public interface BufferLimit {
  long bytes();

  /** Asks to exceed the limit with one large record's rows. False means: ask again later. */
  default boolean overdraw() {
    return true;
  }

  /** Says that the task is within its limit. */
  default void repay() {}
}
