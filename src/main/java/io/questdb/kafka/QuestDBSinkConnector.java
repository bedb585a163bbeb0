package io.questdb.kafka;

import io.questdb.kafka.catalog.ConnectionCheck;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.Validation;
import io.questdb.kafka.jq.JqProgram;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.sink.SinkConnector;

/** Writes Kafka records to QuestDB tables. */
public final class QuestDBSinkConnector extends SinkConnector {
  private Map<String, String> config = Map.of();

  @Override
  public String version() {
    return Version.NUMBER;
  }

  @Override
  public ConfigDef config() {
    return Options.definition();
  }

  @Override
  public Config validate(Map<String, String> submitted) {
    return new Config(
        Validation.check(submitted, System::getenv, JqProgram::check, ConnectionCheck::fault));
  }

  @Override
  public void start(Map<String, String> submitted) {
    SinkConfig unused = SinkConfig.of(submitted);
    config = new HashMap<>(submitted);
  }

  @Override
  public Class<? extends Task> taskClass() {
    return QuestDBSinkTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    List<Map<String, String>> tasks = new ArrayList<>();
    for (int id = 0; id < maxTasks; id++) {
      Map<String, String> task = new HashMap<>(config);
      task.put(QuestDBSinkTask.ID, String.valueOf(id));
      tasks.add(task);
    }
    return tasks;
  }

  @Override
  public void stop() {}
}
