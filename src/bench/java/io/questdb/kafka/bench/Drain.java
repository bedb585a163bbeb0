package io.questdb.kafka.bench;

import io.questdb.kafka.stack.Broker;
import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.stack.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One connector's run through a load, from the POST of its config until all rows can be queried.
 *
 * @param share of the rows that it waits for, which only for a warm-up is less than 1
 */
record Drain(String name, Load load, double share, QuestDbServer questdb, Worker worker) {
  private static final Duration LONGEST = Duration.ofMinutes(10);

  /** With a broker, the commands are then timed on the same rows. */
  Results.Sample measure(Map<String, String> options, Broker verifiedAt)
      throws IOException, InterruptedException {
    Map<String, String> config =
        new HashMap<>(
            Map.of(
                "connector.class", "io.questdb.kafka.QuestDBSinkConnector",
                "topics", String.join(",", load.topics()),
                "table", load.template(name),
                "timestamp.field.name", "ts",
                "symbols", "device,site,level,logger",
                // Else the task that joins first may keep all partitions for three seconds.
                "consumer.override.heartbeat.interval.ms", "200",
                "include.key", "false"));
    config.putAll(options);
    config.values().removeIf(String::isEmpty);
    List<String> tables =
        IntStream.range(0, load.tables()).mapToObj(i -> load.table(name, i)).toList();
    if (load == Load.DEFAULTS) {
      config.remove("symbols");
    } else {
      tables.forEach(this::create);
    }

    double workerStart = cpuPerMillion(worker.process());
    double questdbStart = cpuPerMillion(questdb.process());
    long start = System.nanoTime();
    worker.api().create(new Connect.Connector(name, config));
    for (String table : tables) {
      awaitRows(table, start + LONGEST.toNanos());
    }
    Results.Sample sample =
        new Results.Sample(
            rows() * 1e9 / (double) (System.nanoTime() - start),
            cpuPerMillion(worker.process()) - workerStart,
            cpuPerMillion(questdb.process()) - questdbStart);

    if (verifiedAt != null && share == 1) {
      new CommandRuns(verifiedAt, worker, load.rows()).measure(name, config);
      tables.forEach(table -> questdb.sql().sql("DROP TABLE " + table + "_old_1"));
    }
    worker.api().delete(name);
    tables.forEach(table -> questdb.sql().sql("DROP TABLE " + table));
    Thread.sleep(500);
    return sample;
  }

  private void create(String table) {
    questdb
        .sql()
        .sql(
            "CREATE TABLE "
                + table
                + " (ts TIMESTAMP, device SYMBOL CAPACITY 4096, site SYMBOL) TIMESTAMP(ts)"
                + " PARTITION BY DAY WAL DEDUP UPSERT KEYS(ts, device)");
  }

  private void awaitRows(String table, long deadline) throws InterruptedException {
    for (int polls = 1; questdb.sql().count(table) < rows() / load.tables(); polls++) {
      Thread.sleep(100);
      String failure = polls % 100 == 0 ? worker.api().failure(name) : "";
      if (!failure.isEmpty() || System.nanoTime() > deadline) {
        throw new IllegalStateException(
            table + " has " + questdb.sql().count(table) + " rows. " + failure);
      }
    }
  }

  private double cpuPerMillion(Child process) {
    return (double) process.cpuTime().toMillis() * 1000 / rows();
  }

  private int rows() {
    return (int) (share * load.rows());
  }
}
