package io.questdb.kafka.stack;

import java.util.Map;

/** A broker, a worker with the built plugin, and QuestDB, wherever they run. */
public interface Stack extends AutoCloseable {
  Kafka kafka();

  Connect connect();

  QuestDb questdb();

  /** Points a config that is written for the host {@code questdb} at this stack's server. */
  Map<String, String> addressed(Map<String, String> config);

  String workerLog();

  /** Where the worker's Prometheus exporter answers. */
  String metricsUrl();

  @Override
  void close();
}
