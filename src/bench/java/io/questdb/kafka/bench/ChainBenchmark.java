package io.questdb.kafka.bench;

import io.questdb.kafka.stack.Broker;
import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.Jars;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.stack.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * {@code mvn -q -Pbench}: drains one topic with each contender in turn. See docs/performance.md.
 */
public final class ChainBenchmark {
  private static final String TOPIC = "load";
  private static final int PARTITIONS = 4;
  private static final int ROWS = Integer.getInteger("bench.rows", 5_000_000);
  private static final Map<String, String> RAW =
      Map.of(
          "value.format",
          "json",
          "value.converter",
          "org.apache.kafka.connect.converters.ByteArrayConverter");

  private record Contender(Results.Series series, Worker worker, Map<String, String> options) {}

  private final Broker broker;
  private final QuestDbServer questdb;
  private final List<Contender> contenders = new ArrayList<>();
  private int drains;

  private ChainBenchmark(Broker broker, QuestDbServer questdb) {
    this.broker = broker;
    this.questdb = questdb;
  }

  public static void main(String[] args) throws Exception {
    try (QuestDbServer questdb =
            QuestDbServer.launch(Child.folder("bench/questdb"), Child.freePort(), Map.of())
                .ready();
        Broker broker = Broker.start(Child.folder("bench/kafka"), Child.freePort())) {
      ChainBenchmark benchmark = new ChainBenchmark(broker, questdb);
      try {
        benchmark.run();
      } finally {
        benchmark.contenders.forEach(contender -> contender.worker.close());
      }
    }
    Child.delete(Path.of("target/run/bench/kafka/data"));
  }

  private void run() throws Exception {
    load(Shape.valueOf(System.getProperty("bench.shape", "sensor").toUpperCase(Locale.ROOT)));
    String other = System.getProperty("bench.compare");
    if (other != null) {
      enter(
          System.getProperty("bench.label", "other plugin"),
          Path.of(other).toAbsolutePath(),
          Map.of());
    }
    enter("JsonConverter", Jars.PLUGIN, Map.of());
    enter("raw JSON", Jars.PLUGIN, RAW);
    for (String variant : words("bench.variants")) {
      Map<String, String> options = new HashMap<>(RAW);
      for (String option : variant.split("&", -1)) {
        options.put(option.split("=", 2)[0], option.split("=", 2)[1]);
      }
      enter("raw JSON, " + variant, Jars.PLUGIN, options);
    }
    for (Contender contender : contenders) {
      System.out.println("Warm-up of " + contender.series.label() + ": " + drain(contender));
    }
    for (int run = 1; run <= Integer.getInteger("bench.runs", 3); run++) {
      for (Contender contender : contenders) {
        Results.Sample sample = drain(contender);
        contender.series.samples().add(sample);
        System.out.println("Run " + run + " of " + contender.series.label() + ": " + sample);
      }
    }
    Results results = new Results(contenders.stream().map(Contender::series).toList());
    System.out.println("\n" + results.table());
    Files.writeString(Path.of("target/throughput.svg"), results.chart());
  }

  private void load(Shape shape) throws Exception {
    System.out.printf("Loading %,d messages%n", ROWS);
    try (Kafka kafka = new Kafka(broker.address())) {
      kafka.createTopic(TOPIC, PARTITIONS);
      IntFunction<String> messages = shape.messages();
      for (int i = 0; i < ROWS; i++) {
        kafka.send(new ProducerRecord<>(TOPIC, i % PARTITIONS, null, messages.apply(i)));
      }
      kafka.flush();
    }
  }

  private void enter(String label, Path plugin, Map<String, String> options)
      throws IOException, InterruptedException {
    String group = "bench-" + contenders.size();
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "group.id",
                group,
                "plugin.path",
                plugin.toString(),
                "plugin.discovery",
                "hybrid_warn"));
    for (String store : List.of("config", "offset", "status")) {
      settings.put(store + ".storage.topic", group + "-" + store);
    }
    List<String> jvm = new ArrayList<>(List.of("-Xms1g", "-XX:+UseG1GC"));
    jvm.addAll(words("bench.jvm"));
    Worker worker =
        Worker.launch(Child.folder("bench/" + group), broker, Child.freePort(), settings, jvm);
    contenders.add(new Contender(new Results.Series(label, new ArrayList<>()), worker, options));
    worker.ready();
  }

  private Results.Sample drain(Contender contender) throws InterruptedException {
    String name = "drain_" + ++drains;
    Map<String, String> config =
        new HashMap<>(
            Map.of(
                "connector.class",
                "io.questdb.kafka.QuestDBSinkConnector",
                "topics",
                TOPIC,
                "tasks.max",
                System.getProperty("bench.tasks", "1"),
                "client.conf.string",
                questdb.sql().clientString(),
                "table",
                name,
                "timestamp.field.name",
                "ts",
                "symbols",
                "device,site",
                "include.key",
                "false"));
    config.putAll(contender.options);
    // A variant with auto.create measures the table that the connector would make.
    if (!config.containsKey("auto.create")) {
      questdb
          .sql()
          .sql(
              "CREATE TABLE "
                  + name
                  + " (ts TIMESTAMP, device SYMBOL CAPACITY 4096, site SYMBOL)"
                  + " TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP UPSERT KEYS(ts, device)");
    }
    Connect api = contender.worker.api();
    double workerStart = cpuPerMillion(contender.worker.process());
    double questdbStart = cpuPerMillion(questdb.process());
    long start = System.nanoTime();
    api.create(new Connect.Connector(name, config));
    for (int polls = 1; questdb.sql().count(name) < ROWS; polls++) {
      Thread.sleep(100);
      if (polls % 100 == 0 && !api.failure(name).isEmpty()) {
        throw new IllegalStateException(api.failure(name));
      }
    }
    Results.Sample sample =
        new Results.Sample(
            ROWS * 1e9 / (double) (System.nanoTime() - start),
            cpuPerMillion(contender.worker.process()) - workerStart,
            cpuPerMillion(questdb.process()) - questdbStart);
    api.delete(name);
    questdb.sql().sql("DROP TABLE " + name);
    Thread.sleep(1000);
    return sample;
  }

  private static double cpuPerMillion(Child process) {
    return (double) process.cpuTime().toMillis() * 1000 / ROWS;
  }

  private static List<String> words(String property) {
    String text = System.getProperty(property, "").strip();
    return text.isEmpty() ? List.of() : List.of(text.split(" +"));
  }
}
