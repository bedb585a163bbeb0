package io.questdb.kafka.support;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.connect.errors.IllegalWorkerStateException;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkTaskContext;

/** Notes what a task asks of its worker. */
public final class TaskContext implements SinkTaskContext {
  public final Set<TopicPartition> assigned = new HashSet<>();
  public final Set<TopicPartition> paused = new HashSet<>();
  public final Map<TopicPartition, Long> seeks = new HashMap<>();

  private final ErrantRecordReporter reporter;
  private long timeout = -1;

  public TaskContext(ErrantRecordReporter reporter) {
    this.reporter = reporter;
  }

  /** How long the next poll may take, or -1. As in Connect, it holds for one poll. */
  public long takeTimeout() {
    long taken = timeout;
    timeout = -1;
    return taken;
  }

  @Override
  public Map<String, String> configs() {
    return Map.of();
  }

  @Override
  public void offset(Map<TopicPartition, Long> offsets) {
    seeks.putAll(offsets);
  }

  @Override
  public void offset(TopicPartition partition, long offset) {
    seeks.put(partition, offset);
  }

  @Override
  public void timeout(long millis) {
    timeout = millis;
  }

  @Override
  public Set<TopicPartition> assignment() {
    return assigned;
  }

  @Override
  public void pause(TopicPartition... partitions) {
    paused.addAll(owned(partitions));
  }

  @Override
  public void resume(TopicPartition... partitions) {
    owned(partitions).forEach(paused::remove);
  }

  @Override
  public void requestCommit() {}

  @Override
  public ErrantRecordReporter errantRecordReporter() {
    return reporter;
  }

  private List<TopicPartition> owned(TopicPartition... partitions) {
    if (!assigned.containsAll(List.of(partitions))) {
      throw new IllegalWorkerStateException("Not assigned: " + List.of(partitions));
    }
    return List.of(partitions);
  }

  @Override
  public PluginMetrics pluginMetrics() {
    throw new UnsupportedOperationException("Workers before Kafka 4.1 have none");
  }
}
