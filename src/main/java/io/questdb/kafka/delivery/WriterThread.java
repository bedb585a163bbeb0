package io.questdb.kafka.delivery;

import io.questdb.kafka.time.TaskClock;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;

/** Where requests to QuestDB run, and the clock that waiting for them is measured on. */
interface WriterThread {
  <T> Future<T> start(Callable<T> request);

  TaskClock clock();
}
