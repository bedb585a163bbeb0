package io.questdb.kafka.worker;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.Metric;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The worker behind a task's context. Each part is empty if the worker does not show it. */
public final class Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  private static final String WORKERS_TASK = "org.apache.kafka.connect.runtime.WorkerSinkTask";

  private final SinkTaskContext context;

  public Worker(SinkTaskContext context) {
    this.context = context;
  }

  /** For the task thread only. */
  public Optional<Consumer<?, ?>> consumer() {
    return Fields.get(context, "consumer")
        .filter(Consumer.class::isInstance)
        .map(consumer -> (Consumer<?, ?>) consumer);
  }

  /** Connect's count of the dead letters that it could not write. */
  public Optional<Metric> deadLetterFailures() {
    return Fields.get(context, "sinkTask.errorMetrics.dlqProduceFailures.metrics").stream()
        .flatMap(metrics -> metrics instanceof Map<?, ?> map ? map.values().stream() : Stream.of())
        .filter(Metric.class::isInstance)
        .map(Metric.class::cast)
        .findFirst();
  }

  /**
   * Whether the commit in hand is one of the poll loop's, and so not the last before a stop or a
   * rebalance. Only its caller tells. False on an unknown worker.
   */
  public static boolean isRoutineCommit() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .filter(frame -> frame.getClassName().equals(WORKERS_TASK))
                    .map(StackWalker.StackFrame::getMethodName)
                    .filter(method -> !method.equals("commitOffsets"))
                    .limit(1)
                    .anyMatch("iteration"::equals));
  }

  public void logFindings() {
    List<String> shown = new ArrayList<>();
    for (Part part : parts()) {
      if (part.isShown) {
        shown.add(part.name);
      } else {
        LOG.warn("This worker does not show the task {}, so {}", part.name, part.loss);
      }
    }
    LOG.info(
        "The worker shows the task {}", shown.isEmpty() ? "nothing" : String.join(", ", shown));
  }

  private record Part(boolean isShown, String name, String loss) {}

  private List<Part> parts() {
    return List.of(
        new Part(
            consumer().isPresent(),
            "its consumer",
            "a loss in QuestDB is noticed only while the task runs"),
        new Part(
            OriginalRecord.isShown(),
            "each record's bytes",
            "values and headers are what the converters make of them"),
        new Part(
            deadLetterFailures().isPresent(),
            "its count of lost dead letters",
            "a letter that is confirmed at once is sent again"));
  }
}
