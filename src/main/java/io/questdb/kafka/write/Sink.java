package io.questdb.kafka.write;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.config.ClientString;
import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.table.Addresses;
import io.questdb.kafka.table.BlindCatalog;
import io.questdb.kafka.table.Catalog;
import io.questdb.kafka.table.SqlCatalog;
import io.questdb.kafka.table.Wal;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A task's pipeline on real threads and a real server, from start to stop. */
public final class Sink implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Sink.class);

  private final TaskMetrics metrics;
  private final Writer writer;
  private final ScheduledExecutorService watcher;
  private final Pipeline pipeline;

  public Sink(SinkConfig config, SinkTaskContext context, String connector, String task) {
    ClientString client = config.connection().client();
    Addresses addresses = new Addresses(client.addresses());
    announce(config.connection());
    metrics = new TaskMetrics(connector, task);
    Catalog catalog =
        client.isTcp()
            ? new BlindCatalog(client)
            : new SqlCatalog(config, addresses, metrics.tablesCreated, metrics.columnsCreated);
    Courier courier = new Courier(catalog, new SenderTransport(client, addresses));
    writer = new Writer(courier, threads("questdb-writer-" + connector + "-" + task));
    watcher =
        Executors.newSingleThreadScheduledExecutor(
            threads("questdb-wal-watch-" + connector + "-" + task));
    pipeline = new Pipeline(config, context, courier, writer, metrics);
    if (!client.isTcp()) {
      WalWatch watch = new WalWatch(Wal.reader(client, addresses), metrics);
      Future<?> unused =
          watcher.scheduleWithFixedDelay(
              watch, WalWatch.INTERVAL_SECONDS, WalWatch.INTERVAL_SECONDS, SECONDS);
    }
    metrics.publish();
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  /**
   * Does not wait. A request cannot be interrupted, so its thread may outlive this by a timeout.
   */
  @Override
  public void close() {
    writer.shutdownNow();
    watcher.shutdownNow();
    metrics.close();
  }

  private static void announce(ConnectionConfig connection) {
    if (connection.client().isTcp()) {
      LOG.warn(
          "Writing to {}. TCP has no acknowledgements, so delivery is not guaranteed: one bad row"
              + " silently takes its neighbours with it. Use an http:: client string if you can.",
          connection.client());
    } else if (connection.isHttpByHost()) {
      LOG.info(
          "The host option means HTTP, which acknowledges rows: writing to {}",
          connection.client());
    } else {
      LOG.info("Writing to {}", connection.client());
    }
  }

  private static ThreadFactory threads(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  private static final class Writer extends ThreadPoolExecutor implements WriterThread {
    private final Courier courier;

    Writer(Courier courier, ThreadFactory threads) {
      super(1, 1, 0, MILLISECONDS, new LinkedBlockingQueue<>(), threads);
      this.courier = courier;
    }

    @Override
    public Future<Reply> start(Callable<Reply> errand) {
      return submit(errand);
    }

    @Override
    public long nanoTime() {
      return System.nanoTime();
    }

    /** Closing the Sender frees native memory, so it must come after the last request has ended. */
    @Override
    protected void terminated() {
      courier.close();
    }
  }
}
