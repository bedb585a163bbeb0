package io.questdb.kafka.write;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;

/** Where errands run, and the clock that waiting for them is measured on. */
interface WriterThread {
  Future<Reply> start(Callable<Reply> errand);

  long nanoTime();
}
