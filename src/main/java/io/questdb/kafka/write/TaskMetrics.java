package io.questdb.kafka.write;

import io.questdb.kafka.row.Table;
import io.questdb.kafka.table.Wal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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

/** A task's JMX metrics. Their names are permanent, and docs/monitoring.md explains each. */
final class TaskMetrics implements AutoCloseable {
  private static final String DOMAIN = "io.questdb.kafka";
  private static final String TASK_GROUP = "task-metrics";
  private static final String TABLE_GROUP = "table-metrics";

  final LongAdder rejected = new LongAdder();
  final LongAdder skipped = new LongAdder();
  final LongAdder retries = new LongAdder();
  final LongAdder tablesCreated = new LongAdder();
  final LongAdder columnsCreated = new LongAdder();

  private final LongAdder rows = new LongAdder();
  private final LongAdder bytesSent = new LongAdder();
  private final Metrics metrics = new Metrics();
  private final Map<String, String> tags = new LinkedHashMap<>();
  private final Sensor requestTime = metrics.sensor("request-time");
  private final Set<String> tables = ConcurrentHashMap.newKeySet();
  private final Map<String, Wal> wals = new ConcurrentHashMap<>();
  private volatile long bytesBuffered;
  private volatile long lastAck = System.currentTimeMillis();
  private volatile long newestRecord = -1;
  private boolean closed;

  TaskMetrics(String connector, String task) {
    tags.put("connector", connector);
    tags.put("task", task);
    gauge(name("rows-written-total"), rows::sum);
    gauge(name("records-rejected-total"), rejected::sum);
    gauge(name("records-skipped-total"), skipped::sum);
    gauge(name("bytes-sent-total"), bytesSent::sum);
    gauge(name("bytes-buffered"), () -> bytesBuffered);
    gauge(name("retries-total"), retries::sum);
    gauge(name("tables-created-total"), tablesCreated::sum);
    gauge(name("columns-created-total"), columnsCreated::sum);
    gauge(name("last-ack-age-ms"), () -> age(lastAck));
    gauge(name("newest-record-age-ms"), () -> age(newestRecord));
    requestTime.add(name("request-time-avg-ms"), new Avg());
    requestTime.add(name("request-time-max-ms"), new Max());
  }

  void publish() {
    JmxReporter jmx = new JmxReporter();
    jmx.contextChange(new KafkaMetricsContext(DOMAIN));
    metrics.addReporter(jmx);
  }

  void buffered(long bytes) {
    bytesBuffered = bytes;
  }

  void acknowledged(Request request, long nanos) {
    if (request.sent.isEmpty()) {
      return;
    }
    long rowCount = 0;
    long byteCount = 0;
    long newest = newestRecord;
    for (Entry entry : request.sent) {
      rowCount += entry.rows;
      byteCount += entry.length;
      newest = Math.max(newest, entry.timestamp);
    }
    rows.add(rowCount);
    bytesSent.add(byteCount);
    newestRecord = newest;
    lastAck = System.currentTimeMillis();
    requestTime.record(nanos / 1e6);
    request.tables.stream()
        .filter(table -> table.kind() == Table.Kind.WAL)
        .forEach(table -> tables.add(table.key()));
  }

  /** The tables written to so far, by the form of their names that ignores letter case. */
  Set<String> tables() {
    return tables;
  }

  synchronized void wal(String key, Wal wal) {
    if (!closed && wals.put(key, wal) == null) {
      Map<String, String> tableTags = new LinkedHashMap<>(tags);
      tableTags.put("table", wal.table());
      gauge(
          metrics.metricName("wal-transactions-behind", TABLE_GROUP, tableTags),
          () -> wals.getOrDefault(key, wal).behind());
      gauge(
          metrics.metricName("wal-suspended", TABLE_GROUP, tableTags),
          () -> wals.getOrDefault(key, wal).suspended() ? 1 : 0);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    metrics.close();
  }

  private MetricName name(String name) {
    return metrics.metricName(name, TASK_GROUP, tags);
  }

  private void gauge(MetricName name, DoubleSupplier value) {
    metrics.addMetric(name, (Measurable) (config, now) -> value.getAsDouble());
  }

  private static double age(long millis) {
    return millis < 0 ? Double.NaN : (double) (System.currentTimeMillis() - millis);
  }
}
