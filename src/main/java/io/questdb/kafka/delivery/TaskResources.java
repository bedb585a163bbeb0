package io.questdb.kafka.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.catalog.Catalog;
import io.questdb.kafka.catalog.NoSqlCatalog;
import io.questdb.kafka.catalog.SqlCatalog;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableTemplate;
import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.delivery.buffer.HeapShare;
import io.questdb.kafka.delivery.checkpoint.Auditor;
import io.questdb.kafka.delivery.checkpoint.CheckpointStore;
import io.questdb.kafka.delivery.checkpoint.CheckpointTable;
import io.questdb.kafka.delivery.checkpoint.ConsumerGroup;
import io.questdb.kafka.delivery.checkpoint.WorkersConsumer;
import io.questdb.kafka.ilp.Protocol;
import io.questdb.kafka.metrics.TableWatch;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.time.TaskClock;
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

/** A task's threads, connections and metrics, from its start to its stop. */
public final class TaskResources implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TaskResources.class);

  private final TaskMetrics metrics;
  private final Writer writer;
  private final ScheduledExecutorService watcher;
  private final HeapShare heapShare;
  private final SinkWriter sinkWriter;

  public TaskResources(SinkConfig config, SinkTaskContext context, String connector, String task) {
    ConnectionConfig connection = config.connection();
    Addresses addresses = new Addresses(connection.client().addresses());
    connection.client().warnings().forEach(LOG::warn);
    metrics = new TaskMetrics(connector, task, TaskClock.SYSTEM);
    watcher =
        Executors.newSingleThreadScheduledExecutor(
            threads("questdb-wal-watch-" + connector + "-" + task));
    SqlQueries queries = new SqlQueries(connection, addresses);
    Catalog catalog;
    Protocol protocol;
    if (connection.client().isTcp()) {
      LOG.warn(
          "Writing to {}. TCP has no acknowledgements, so delivery is not guaranteed: one bad row"
              + " silently takes its neighbours with it. Use an http:: client string if you can.",
          connection.client());
      protocol = Protocol.overTcp(connection, addresses);
      catalog = NoSqlCatalog.overTcp(connection.client(), addresses);
    } else {
      announceHttp(connection);
      protocol = Protocol.of(connection, addresses);
      catalog = httpCatalog(config, addresses, queries);
    }
    QuestDbWriter questdb = new QuestDbWriter(catalog, protocol.transport());
    writer = new Writer(questdb, threads("questdb-writer-" + connector + "-" + task));
    heapShare = new HeapShare(config);
    try {
      CheckpointStore store =
          config.delivery().checkpointTable().isEmpty()
              ? null
              : new CheckpointTable(
                  config,
                  connector,
                  Integer.parseInt(task),
                  queries,
                  Protocol.of(connection, addresses));
      ConsumerGroup group = store == null ? ConsumerGroup.UNKNOWN : WorkersConsumer.of(context);
      Auditor auditor = new Auditor(queries, questdb::failOver, store, TaskClock.SYSTEM);
      sinkWriter =
          new SinkWriter(
              config,
              context,
              heapShare,
              protocol.encoder(),
              questdb,
              writer,
              auditor,
              group,
              metrics);

      metrics.publish();
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private Catalog httpCatalog(SinkConfig config, Addresses addresses, SqlQueries queries) {
    ConnectionConfig connection = config.connection();
    if (!connection.hasSql()) {
      return new NoSqlCatalog(connection.client(), addresses);
    }
    watchTables(config.routing().template(), new SqlQueries(connection, addresses));
    return new SqlCatalog(queries, TaskClock.SYSTEM, metrics.tablesCreated, metrics.columnsCreated);
  }

  private void watchTables(TableTemplate template, SqlQueries queries) {
    if (!template.uses(TableTemplate.Source.TOPIC)) {
      template.nameFor("").ifPresent(metrics::watch);
    }
    Future<?> unused =
        watcher.scheduleWithFixedDelay(
            new TableWatch(queries, metrics),
            TableWatch.INTERVAL_SECONDS,
            TableWatch.INTERVAL_SECONDS,
            SECONDS);
  }

  public SinkWriter sinkWriter() {
    return sinkWriter;
  }

  /**
   * Does not wait. A request cannot be interrupted, so its thread may outlive this by a timeout.
   */
  @Override
  public void close() {
    writer.shutdownNow();
    watcher.shutdownNow();
    heapShare.close();
    metrics.close();
  }

  private static void announceHttp(ConnectionConfig connection) {
    if (connection.isHttpByHost()) {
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
    private final QuestDbWriter questdb;

    Writer(QuestDbWriter questdb, ThreadFactory threads) {
      super(1, 1, 0, MILLISECONDS, new LinkedBlockingQueue<>(), threads);
      this.questdb = questdb;
    }

    @Override
    public <T> Future<T> start(Callable<T> request) {
      return submit(request);
    }

    @Override
    public TaskClock clock() {
      return TaskClock.SYSTEM;
    }

    /** Closing the Sender frees native memory, so it must come after the last request has ended. */
    @Override
    protected void terminated() {
      questdb.close();
    }
  }
}
