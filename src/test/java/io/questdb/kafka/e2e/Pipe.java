package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.stack.Stack;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Servers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A topic, a connector and a table of one name, on the end-to-end back end. */
final class Pipe implements AutoCloseable {
  final String name;
  final Stack stack;
  final Map<String, String> config = new HashMap<>();

  /** Where its commands find the servers. */
  String connectUrl;

  String questdbAddress;

  /** Options are names and values in turn. */
  Pipe(int partitions, String... options) throws Exception {
    this(Servers.stack(), Servers.name("pipe"), partitions, options);
  }

  Pipe(Stack stack, String name, int partitions, String... options) throws Exception {
    this.stack = stack;
    this.name = name;
    connectUrl = stack.connect().url();
    questdbAddress = stack.questdb().address();
    stack.kafka().createTopic(name, partitions);
    config.put("connector.class", "io.questdb.kafka.QuestDBSinkConnector");
    config.put("topics", name);
    config.put("client.conf.string", "http::addr=questdb:9000;");
    config.put("consumer.override.heartbeat.interval.ms", "500");
    for (int i = 0; i < options.length; i += 2) {
      config.put(options[i], options[i + 1]);
    }
  }

  Pipe withDeadLetters() {
    config.put("errors.tolerance", "all");
    config.put("errors.deadletterqueue.topic.name", deadLetterTopic());
    config.put("errors.deadletterqueue.topic.replication.factor", "1");
    config.put("errors.deadletterqueue.context.headers.enable", "true");
    return this;
  }

  String deadLetterTopic() {
    return name + "-dlq";
  }

  /** Creates the connector, or gives it the config as it is now. */
  Pipe submit() {
    stack.connect().require("PUT", "/connectors/" + name + "/config", stack.addressed(config));
    return this;
  }

  Pipe stop() {
    String path = "/connectors/" + name;
    stack.connect().require("PUT", path + "/stop", null);
    eventually()
        .until(
            () ->
                stack.connect().call("GET", path + "/status", null).json().get("tasks").isEmpty());
    return this;
  }

  Pipe send(List<String> values) {
    stack.kafka().send(name, values);
    return this;
  }

  void awaitCommitted(long count) {
    awaitCommitted(stack, name, count);
  }

  static void awaitCommitted(Stack stack, String connector, long count) {
    Kafka kafka = stack.kafka();
    eventually()
        .failFast(() -> assertThat(stack.connect().failure(connector)).isEmpty())
        .until(() -> kafka.committed(connector) == count);
    stack.questdb().awaitApplied();
  }

  /** What the worker's exporter shows for this connector, summed over the other labels. */
  Map<String, Double> metrics() {
    Map<String, Double> metrics = new TreeMap<>();
    Http.send("GET", stack.metricsUrl(), null)
        .text()
        .lines()
        .filter(line -> line.contains("connector=\"" + name + "\""))
        .forEach(
            line ->
                metrics.merge(
                    line.replaceFirst("\\{.*", ""),
                    Double.valueOf(line.replaceFirst(".* ", "")),
                    Double::sum));
    return metrics;
  }

  String awaitFailure() {
    return eventually().until(() -> stack.connect().failure(name), trace -> !trace.isEmpty());
  }

  @Override
  public void close() {
    Connect connect = stack.connect();
    if (connect.has(name)) {
      connect.delete(name);
    }
  }

  /** Runs a command on this connector. */
  Cli command(String name, String... options) throws Exception {
    List<String> words = new ArrayList<>(List.of(name.split(" ")));
    words.addAll(
        List.of(
            this.name,
            "--json",
            "--connect",
            connectUrl,
            "--questdb",
            config.get("client.conf.string").replace("questdb:9000", questdbAddress)));
    if (!List.of("rollups", "current").contains(name)) {
      words.addAll(List.of("--bootstrap-server", stack.kafka().address()));
    }
    words.addAll(List.of(options));
    return Cli.run(words.toArray());
  }

  /** Runs a statement in which {@code $T} stands for the table, and waits until it is applied. */
  void sql(String statement) {
    stack.questdb().sql(statement.replace("$T", name));
    stack.questdb().awaitApplied();
  }

  /** The first column of a query in which {@code $T} stands for the table. */
  List<String> column(String query) {
    stack.questdb().awaitApplied();
    return stack.questdb().column(query.replace("$T", name));
  }
}
