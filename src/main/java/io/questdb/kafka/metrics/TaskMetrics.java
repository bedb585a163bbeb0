package io.questdb.kafka.metrics;

import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.TaskClock;
import io.questdb.kafka.value.Rejection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.DoubleSupplier;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.metrics.JmxReporter;
import org.apache.kafka.common.metrics.KafkaMetricsContext;
import org.apache.kafka.common.metrics.Measurable;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.common.metrics.stats.Avg;
import org.apache.kafka.common.metrics.stats.Max;
import org.jspecify.annotations.Nullable;

/**
 * A task's JMX metrics. Their names are permanent, and docs/monitoring.md explains each. Any thread
 * may call it.
 */
public final class TaskMetrics implements AutoCloseable {
  private static final String DOMAIN = "io.questdb.kafka";

  public final String connector;
  public final LongAdder recoveries = new LongAdder();
  public final LongAdder unrecoveredGaps = new LongAdder();
  public final LongAdder skipped = new LongAdder();
  public final LongAdder expired = new LongAdder();
  public final LongAdder rescued = new LongAdder();
  public final LongAdder retries = new LongAdder();
  public final LongAdder tablesCreated = new LongAdder();
  public final LongAdder columnsCreated = new LongAdder();

  private final LongAdder rows = new LongAdder();
  private final LongAdder bytesSent = new LongAdder();
  private final Map<Rejection.Cause, LongAdder> rejected = new EnumMap<>(Rejection.Cause.class);
  private final Metrics metrics = new Metrics();
  private final Map<String, String> tags = new LinkedHashMap<>();
  private final Sensor requestTime = metrics.sensor("request-time");
  private final Set<String> tables = ConcurrentHashMap.newKeySet();
  private final Map<String, WalState> wals = new ConcurrentHashMap<>();
  private final TaskClock clock;
  private final AtomicLong newestRecord = new AtomicLong(-1);
  private final Map<String, Long> invalidViews = new ConcurrentHashMap<>();

  private volatile long bytesBuffered;
  private volatile long lastAck;
  private volatile Reading logs = new Reading(Map.of(), 0);
  private boolean closed;

  private record Reading(Map<String, WalState> logs, long at) {}

  public TaskMetrics(String connector, String task, TaskClock clock) {
    this.clock = clock;
    this.connector = connector;
    lastAck = clock.epochMillis();
    tags.put("connector", connector);
    tags.put("task", task);
    gauge(name("rows-written-total"), rows::sum);
    for (Rejection.Cause cause : Rejection.Cause.values()) {
      LongAdder count = new LongAdder();
      rejected.put(cause, count);
      gauge(name("rejections-total", "cause", cause.label()), count::sum);
    }
    gauge(
        name("records-rejected-total"),
        () -> rejected.values().stream().mapToLong(LongAdder::sum).sum());
    gauge(name("records-skipped-total"), skipped::sum);
    gauge(name("fields-rescued-total"), rescued::sum);
    gauge(name("bytes-sent-total"), bytesSent::sum);
    gauge(name("bytes-buffered"), () -> bytesBuffered);
    gauge(name("rows-expired-total"), expired::sum);
    gauge(name("retries-total"), retries::sum);
    gauge(name("recoveries-total"), recoveries::sum);
    gauge(name("unrecovered-gaps"), unrecoveredGaps::sum);
    gauge(name("tables-created-total"), tablesCreated::sum);
    gauge(name("columns-created-total"), columnsCreated::sum);
    gauge(name("last-ack-age-ms"), () -> age(lastAck));
    gauge(name("newest-record-age-ms"), () -> age(newestRecord.get()));
    requestTime.add(name("request-time-avg-ms"), new Avg());
    requestTime.add(name("request-time-max-ms"), new Max());
  }

  public void publish() {
    JmxReporter jmx = new JmxReporter();
    jmx.contextChange(new KafkaMetricsContext(DOMAIN));
    metrics.addReporter(jmx);
  }

  public void buffered(long bytes) {
    bytesBuffered = bytes;
  }

  public void rejected(Rejection.Cause cause) {
    Objects.requireNonNull(rejected.get(cause)).increment();
  }

  public void acknowledged(
      long rowCount, long bytes, long newestTimestamp, long nanos, List<Table> written) {
    rows.add(rowCount);
    bytesSent.add(bytes);
    newestRecord.accumulateAndGet(newestTimestamp, Math::max);
    lastAck = clock.epochMillis();
    requestTime.record(nanos / 1e6);
    written.forEach(table -> tables.add(table.key()));
  }

  /** Spares the {@link TableWatch} of an idle task its own query. */
  public void sawLogs(Map<String, WalState> seen) {
    logs = new Reading(seen, clock.epochMillis());
  }

  Optional<Map<String, WalState>> logsYoungerThan(long millis) {
    Reading last = logs;
    return clock.epochMillis() - last.at < millis ? Optional.of(last.logs) : Optional.empty();
  }

  long rowsWritten() {
    return rows.sum();
  }

  /** For a table that is known before its first row. */
  public void watch(String table) {
    tables.add(Names.key(table));
    wal(Names.key(table), new WalState(table, Table.NO_ID, 0, 0, false, "", 0, null));
  }

  /** The lower-cased names of the tables written to so far. */
  Set<String> tables() {
    return tables;
  }

  /** A table that is gone has no state, and reads as neither behind nor suspended. */
  synchronized void wal(String key, @Nullable WalState wal) {
    if (wal == null) {
      wals.computeIfPresent(
          key, (k, last) -> new WalState(last.table(), last.id(), 0, 0, false, "", 0, null));
    } else if (wals.put(key, wal) == null && !closed) {
      gauge(
          name("wal-transactions-behind", "table", wal.table()),
          () -> wals.getOrDefault(key, wal).behind());
      gauge(
          name("wal-suspended", "table", wal.table()),
          () -> wals.getOrDefault(key, wal).suspended() ? 1 : 0);
      gauge(name("invalid-views", "table", wal.table()), () -> invalidViews.getOrDefault(key, 0L));
    }
  }

  void invalidViews(String key, long count) {
    invalidViews.put(key, count);
  }

  @Override
  public synchronized void close() {
    closed = true;
    metrics.close();
  }

  private MetricName name(String name) {
    return metrics.metricName(name, "task-metrics", tags);
  }

  private MetricName name(String name, String tag, String value) {
    Map<String, String> all = new LinkedHashMap<>(tags);
    all.put(tag, value);
    return metrics.metricName(name, tag + "-metrics", all);
  }

  private void gauge(MetricName name, DoubleSupplier value) {
    metrics.addMetric(name, (Measurable) (config, now) -> value.getAsDouble());
  }

  private double age(long millis) {
    return millis < 0 ? Double.NaN : (double) (clock.epochMillis() - millis);
  }
}
