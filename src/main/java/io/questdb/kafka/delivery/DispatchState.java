package io.questdb.kafka.delivery;

import io.questdb.kafka.delivery.buffer.Batch;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;

/** Where the {@link BatchDispatcher} is. */
sealed interface DispatchState {
  /** After the first, the requests that a batch goes through, in this order. */
  enum Phase {
    CHECKPOINT("QuestDB to show its logs, or keep a checkpoint"),
    LOOK_UP_SCHEMAS("the schema registry to answer"),
    READ_TABLES("QuestDB to read its tables"),
    CHECK_TABLES("QuestDB to check and grow its tables"),
    WRITE("QuestDB to acknowledge its rows"),
    CONFIRM("QuestDB to confirm that its tables have kept the rows");

    /** What the task waits for, for the log. */
    final String purpose;

    Phase(String purpose) {
      this.purpose = purpose;
    }
  }

  /** The records on their way, if any. */
  Batch batch();

  /** No batch is on its way. */
  record Idle() implements DispatchState {
    @Override
    public Batch batch() {
      return Batch.NONE;
    }
  }

  /** The next request waits for its turn, or for the end of a back-off. */
  record Due(Phase phase, Batch batch, Supplier<DispatchState> start) implements DispatchState {}

  /**
   * The writer thread has a request.
   *
   * @param next gives the state after the reply
   * @param afterOutage where to go on if the server is unavailable
   * @param withdraw stops a write that has not left yet
   */
  record Running<T>(
      Phase phase,
      Batch batch,
      Future<T> reply,
      long startedAt,
      Function<T, DispatchState> next,
      Due afterOutage,
      Runnable withdraw)
      implements DispatchState {}

  /** The task is to fail, and sends nothing more. */
  record Failed(Batch batch, Supplier<RuntimeException> failure) implements DispatchState {}
}
