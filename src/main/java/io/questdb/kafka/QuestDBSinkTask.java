package io.questdb.kafka;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.SinkWriter;
import io.questdb.kafka.delivery.TaskResources;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.worker.CommittedReads;
import io.questdb.kafka.worker.Worker;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One task of the connector. */
public final class QuestDBSinkTask extends SinkTask {
  /** Connect does not tell a task its number, and the metrics need it. */
  static final String ID = "task.id";

  private static final Logger LOG = LoggerFactory.getLogger(QuestDBSinkTask.class);

  private @Nullable TaskResources resources;

  @Override
  public String version() {
    return Version.NUMBER;
  }

  @Override
  public void start(Map<String, String> config) {
    String name = config.getOrDefault("name", "questdb");
    String id = config.getOrDefault(ID, "0");
    LOG.info("Kafka sink for QuestDB {} starts task {} of {}", version(), id, Text.quote(name));
    Worker worker = new Worker(context);
    worker.logFindings();
    resources = new TaskResources(SinkConfig.of(config), context, name, id);
    CommittedReads.require(worker, config);
  }

  @Override
  public void open(Collection<TopicPartition> partitions) {
    sinkWriter().open(partitions);
  }

  @Override
  public void put(Collection<SinkRecord> records) {
    sinkWriter().put(records);
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> offsets) {
    return sinkWriter().preCommit(offsets, Worker.isRoutineCommit());
  }

  @Override
  public void close(Collection<TopicPartition> partitions) {
    sinkWriter().close(partitions);
  }

  @Override
  public void stop() {
    if (resources != null) {
      resources.close();
    }
  }

  private SinkWriter sinkWriter() {
    return Objects.requireNonNull(resources, "the task has not been started").sinkWriter();
  }
}
