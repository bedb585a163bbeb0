package io.questdb.kafka.bench;

import io.questdb.kafka.stack.Broker;
import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.Jars;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.stack.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * {@code mvn -q -Pbench}: drains each load with each contender in turn. See docs/performance.md.
 */
public final class ChainBenchmark {
  private static final Map<String, String> RAW =
      Map.of(
          "value.format",
          "json",
          "value.converter",
          "org.apache.kafka.connect.converters.ByteArrayConverter");

  private record Contender(String label, Worker worker, Map<String, String> options) {
    Contender with(String newLabel, Map<String, String> more) {
      Map<String, String> all = new HashMap<>(options);
      all.putAll(more);
      return new Contender(newLabel, worker, all);
    }
  }

  private final Broker broker;
  private final QuestDbServer questdb;
  private final DelayLine distant;
  private final AvroRegistry registry;
  private final List<Contender> contenders = new ArrayList<>();
  private int drains;

  private ChainBenchmark(
      Broker broker, QuestDbServer questdb, DelayLine distant, AvroRegistry registry) {
    this.broker = broker;
    this.questdb = questdb;
    this.distant = distant;
    this.registry = registry;
  }

  public static void main(String[] args) throws Exception {
    try (QuestDbServer questdb =
            QuestDbServer.launch(Child.folder("bench/questdb"), Child.freePort(), Map.of())
                .ready();
        Broker broker = Broker.start(Child.folder("bench/kafka"), Child.freePort());
        DelayLine distant = new DelayLine(questdb.sql().address(), Duration.ofMillis(25));
        AvroRegistry registry = new AvroRegistry();
        Kafka kafka = new Kafka(broker.address())) {
      ChainBenchmark benchmark = new ChainBenchmark(broker, questdb, distant, registry);
      try {
        benchmark.run(kafka);
      } finally {
        benchmark.contenders.forEach(contender -> contender.worker.close());
      }
    }
    Child.delete(Path.of("target/run/bench/kafka/data"));
    Child.delete(Path.of("target/run/bench/questdb/data"));
  }

  private void run(Kafka kafka) throws Exception {
    List<String> others = words("bench.compare", "", ",");
    List<String> labels = words("bench.label", String.join(",", others), ",");
    for (int i = 0; i < others.size(); i++) {
      enter(labels.get(i), Path.of(others.get(i)).toAbsolutePath(), Map.of());
    }
    enter("converter", Jars.PLUGIN, Map.of());
    Contender raw = enter("raw JSON", Jars.PLUGIN, RAW);
    for (String earlier : words("bench.earlier", "", ",")) {
      enter("earlier raw JSON", Path.of(earlier).toAbsolutePath(), RAW);
    }
    for (String variant : words("bench.variants", "", " +")) {
      Map<String, String> options = new HashMap<>();
      for (String option : variant.split("&", -1)) {
        options.put(option.split("=", 2)[0], option.split("=", 2)[1]);
      }
      contenders.add(raw.with("raw JSON, " + variant, options));
    }

    List<Results> all = new ArrayList<>();
    for (String name : words("bench.shape", "sensor", ",")) {
      Load load = Load.valueOf(name.toUpperCase(Locale.ROOT));
      System.out.printf("Loading %,d messages%n", load.rows());
      load.fill(kafka);
      List<Contender> entered =
          contendersFor(load, raw).stream()
              .filter(contender -> !contender.label.matches(load.setting("skip", "")))
              .toList();
      List<String> tasks = List.of(load.setting("tasks", "1").split(","));
      for (String count : tasks) {
        all.add(compare(load, count, entered, count.equals(tasks.get(0))));
        System.out.println(all.get(all.size() - 1).rows());
      }
      Files.writeString(Path.of("target/throughput.svg"), all.get(0).chart());
      load.remove(kafka);
    }
    System.out.println(Results.table(all));
  }

  private List<Contender> contendersFor(Load load, Contender raw) {
    if (load == Load.AVRO) {
      return Stream.concat(
              contenders.subList(0, contenders.indexOf(raw)).stream()
                  .map(contender -> contender.with(contender.label, registry.converterOptions())),
              Stream.of(raw.with("native Avro", registry.nativeOptions())))
          .toList();
    }
    List<Contender> entered = new ArrayList<>(contenders);
    if (load == Load.FORMATS) {
      entered.add(raw.with("raw JSON and jq", Map.of("value.jq", "select(.battery >= 0)")));
    }
    load.encodings().forEach(encoding -> entered.add(raw.with(encoding.label, encoding.options())));
    return entered;
  }

  private Results compare(Load load, String tasks, List<Contender> entered, boolean warmsUp)
      throws IOException, InterruptedException {
    Map<String, String> place =
        Map.of(
            "tasks.max",
            tasks,
            "client.conf.string",
            load == Load.DISTANT ? distant.clientString() : questdb.sql().clientString());
    List<Results.Series> series =
        entered.stream()
            .map(contender -> new Results.Series(contender.label, new ArrayList<>()))
            .toList();
    int runs = Integer.parseInt(load.setting("runs", "3"));
    for (int run = warmsUp ? 0 : 1; run <= runs; run++) {
      double share = run == 0 ? Double.parseDouble(load.setting("warmup", "1")) : 1;
      for (int i = 0; i < entered.size(); i++) {
        Contender contender = entered.get(i).with(entered.get(i).label, place);
        Results.Sample sample =
            new Drain("drain" + ++drains + "_", load, share, questdb, contender.worker)
                .measure(
                    contender.options,
                    contender.label.equals(System.getProperty("bench.verify")) ? broker : null);
        System.out.println(
            (run == 0 ? "Warm-up" : "Run " + run) + " of " + contender.label + ": " + sample);
        if (run > 0) {
          series.get(i).samples().add(sample);
        }
      }
    }
    return new Results(load.label(), tasks, series);
  }

  private Contender enter(String label, Path plugin, Map<String, String> options)
      throws IOException, InterruptedException {
    String group = "bench-" + contenders.size();
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "group.id",
                group,
                "plugin.path",
                plugin + "," + Jars.apicurio(),
                "plugin.discovery",
                "hybrid_warn"));
    for (String store : List.of("config", "offset", "status")) {
      settings.put(store + ".storage.topic", group + "-" + store);
    }
    List<String> jvm = new ArrayList<>(List.of("-Xms1g", "-XX:+UseG1GC"));
    jvm.addAll(words("bench.jvm", "", " +"));
    Worker worker =
        Worker.launch(Child.folder("bench/" + group), broker, Child.freePort(), settings, jvm);
    Contender contender = new Contender(label, worker, options);
    contenders.add(contender);
    worker.ready();
    return contender;
  }

  private static List<String> words(String property, String usual, String separator) {
    String text = System.getProperty(property, usual).strip();
    return text.isEmpty() ? List.of() : List.of(text.split(separator));
  }
}
