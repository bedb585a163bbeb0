package io.questdb.kafka.worker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the worker's consumer skip the records of aborted transactions. A connector cannot change
 * its consumer's config, but the consumer has not polled yet when its task starts.
 */
public final class CommittedReads {
  private static final Logger LOG = LoggerFactory.getLogger(CommittedReads.class);
  private static final String OPTION = "consumer.override.isolation.level";
  private static final String LEVEL = "isolationLevel";
  private static final String MANAGERS = "applicationEventHandler.networkThread.requestManagers";
  private static final Duration NETWORK_THREAD_START = Duration.ofSeconds(5);

  /** Beside the consumer itself, what keeps the level under group.protocol=classic. */
  private static final List<String> CLASSIC = List.of("fetcher.fetchConfig", "offsetFetcher");

  /** The same under group.protocol=consumer. */
  private static final List<String> ASYNC =
      List.of(
          "fetchCollector.fetchConfig",
          MANAGERS + ".fetchRequestManager.fetchConfig",
          MANAGERS + ".offsetsRequestManager");

  private CommittedReads() {}

  /** Throws if the connector has not chosen a level and the consumer cannot be changed. */
  public static void require(Worker worker, Map<String, String> config) {
    if (config.get(OPTION) != null) {
      LOG.info("The connector sets {}={}", OPTION, config.get(OPTION));
    } else if (worker.consumer().filter(CommittedReads::enable).isPresent()) {
      LOG.info("The task reads committed records");
    } else {
      throw new ConnectException(
          "This worker does not let the task skip the records of aborted transactions, which would"
              + " become rows. Add this line to the connector's config: "
              + OPTION
              + "=read_committed");
    }
  }

  private static boolean enable(Consumer<?, ?> facade) {
    // Kafka 3.6 has no delegate.
    Object consumer = Fields.get(facade, "delegate").orElse(facade);
    if (Fields.get(consumer, LEVEL).filter(READ_COMMITTED::equals).isPresent()) {
      return true;
    }
    boolean isAsync = Fields.get(consumer, "applicationEventHandler").isPresent();
    if (isAsync) {
      awaitManagers(consumer);
    }
    return (isAsync ? ASYNC : CLASSIC)
            .stream()
                .allMatch(
                    path ->
                        Fields.get(consumer, path)
                            .filter(part -> Fields.set(part, LEVEL, READ_COMMITTED))
                            .isPresent())
        && Fields.set(consumer, LEVEL, READ_COMMITTED);
  }

  /** The network thread makes them, and in Kafka 3.9 the consumer does not wait for that. */
  private static void awaitManagers(Object consumer) {
    long deadline = System.nanoTime() + NETWORK_THREAD_START.toNanos();
    while (Fields.get(consumer, MANAGERS).isEmpty() && deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(10));
    }
  }
}
