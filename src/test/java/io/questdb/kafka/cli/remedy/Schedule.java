package io.questdb.kafka.cli.remedy;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.deadletter.Replay;
import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.pipeline.Plugins;
import io.questdb.kafka.cli.repair.RepairOptions;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.cli.verify.Verifier;
import io.questdb.kafka.cli.verify.VerifyOptions;
import io.questdb.kafka.config.SinkConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import picocli.CommandLine;

/** One seeded run of producers, a connector, other writers, losses and commands. */
final class Schedule {
  private static final int STEPS = 60;
  static final Connector STRICT = connector(Map.of());
  private static final Connector TOLERANT = connector(Map.of("null.values", "off"));
  static final ConversionChain CHAIN = chain();

  final List<String> trace = new ArrayList<>();
  private final Random random;
  private final Model model;
  private final Oracle oracle;
  private final Path backups;
  private final boolean overwritesUnasked;
  private final Set<Object> leases = new HashSet<>();
  private List<Map<String, Object>> backup = List.of();
  private long nextForeignValue = 1_000_000;

  /** The commands in progress, and the offsets that were committed when the first began. */
  private int running;

  private int[] committedBefore;
  private boolean oneWasKilled;

  Schedule(long seed, Path backups, boolean overwritesUnasked) {
    random = new Random(new SplittableRandom(seed).nextLong());
    this.backups = backups;
    this.overwritesUnasked = overwritesUnasked;
    model =
        new Model(random.nextBoolean() ? Model.Keys.NATURAL : pick(List.of(Model.Keys.values())));
    oracle = new Oracle(model, backups);
    trace.add(model.keys.name());
  }

  private static Connector connector(Map<String, String> more) {
    Map<String, String> options = new HashMap<>(more);
    options.putAll(
        Map.of(
            "topics", Model.NAME,
            "client.conf.string", "http::addr=127.0.0.1:1;",
            "timestamp.field.name", "ts",
            "value.converter", "org.apache.kafka.connect.json.JsonConverter",
            "value.converter.schemas.enable", "false"));
    return new Connector(Model.NAME, options, SinkConfig.of(options), true);
  }

  private static ConversionChain chain() {
    try {
      return new ConversionChain(STRICT.options(), new Plugins(List.of()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void run() {
    for (int step = 0; step < STEPS; step++) {
      switch (random.nextInt(20)) {
        case 0, 1 -> writeAsAnother();
        case 2 -> backup = List.copyOf(model.rows);
        case 3 -> restore();
        case 4 -> expire(model.committed);
        case 5 -> model.toleratesBadValues |= step > STEPS / 3;
        case 6, 7 -> runAnyCommand(random.nextBoolean());
        default -> flow();
      }
      oracle.checkNothingIsDoubled();
    }
    if (model.hasDedup()) {
      command(false, "--repair", "--overwrite", "--yes");
      assertThat(oracle.wronged()).as("left wrong by a repair that may do anything").isEmpty();
    }
  }

  private void flow() {
    int partition = random.nextInt(2);
    List<Model.Message> log = model.log.get(partition);
    model.now += random.nextInt(4) == 0 ? 70_000 : 1000;
    Model.Message made =
        new Model.Message(
            model.messages.size(),
            partition,
            log.size(),
            model.now,
            anyTime(),
            random.nextInt(2),
            random.nextInt(12) == 0,
            random.nextInt(6) == 0);
    model.messages.add(made);
    log.add(made);
    trace.add("produce " + made);
    while (model.read[partition] < log.size() && random.nextInt(5) > 0) {
      Model.Message message = log.get(model.read[partition]++);
      trace.add("consume " + message.serial());
      if (message.isAborted()) {
        continue;
      }
      if (message.isBad() && !model.toleratesBadValues) {
        model.deadLetters.add(message);
      } else {
        model.store(model.rowOf(message));
        oracle.connectorWrote(model.rowOf(message));
      }
    }
    if (random.nextInt(3) > 0) {
      model.committed[partition] = model.read[partition];
      trace.add("commit " + Arrays.toString(model.committed));
    }
  }

  private long anyTime() {
    return (Model.START + random.nextInt(4) * 1000L) * 1000;
  }

  /** A second writer's row, an UPDATE, or a value in a column that a user has added. */
  private void writeAsAnother() {
    Map<String, Object> row =
        new HashMap<>(Map.of("ts", anyTime(), "id", (long) random.nextInt(2)));
    String column = "v";
    if (!model.rows.isEmpty() && random.nextInt(3) > 0) {
      row = new HashMap<>(model.rows.remove(random.nextInt(model.rows.size())));
      column = random.nextBoolean() ? "v" : "note";
    }
    model.hasNoteColumn |= column.equals("note");
    row.put(column, nextForeignValue++);
    model.store(row);
    trace.add("another writes " + row);
  }

  /** The connector does not notice, and has nothing under way. */
  private void restore() {
    model.rows = new ArrayList<>(backup);
    trace.add("restore " + backup);
  }

  private void expire(int[] limits) {
    int partition = random.nextInt(2);
    model.oldest[partition] =
        Math.max(model.oldest[partition], random.nextInt(limits[partition] + 1));
    trace.add("expire " + Arrays.toString(model.oldest));
  }

  private void runAnyCommand(boolean isDisturbed) {
    List<String> words =
        new ArrayList<>(
            pick(List.of(List.of(), List.of("--repair"), List.of("--repair"), List.of("replay"))));
    if (!words.isEmpty() && random.nextInt(5) == 0) {
      words.add("--overwrite");
    }
    if (words.contains("--repair") && model.keys != Model.Keys.NONE && random.nextBoolean()) {
      words.add("--yes");
    }
    if (random.nextInt(4) == 0) {
      words.add(
          pick(List.of("--from=", "--to="))
              + Instant.ofEpochMilli(random.nextLong(Model.START, model.now + 1)));
    }
    command(isDisturbed, words.toArray(String[]::new));
  }

  private void command(boolean isDisturbed, String... given) {
    List<String> words = new ArrayList<>(List.of(given));
    boolean mayOverwrite = words.contains("--overwrite");
    if (overwritesUnasked && !mayOverwrite && words.contains("--repair")) {
      words.add("--overwrite");
    }
    trace.add("start " + words);
    if (running++ == 0) {
      committedBefore = model.committed.clone();
      oneWasKilled = false;
    }
    SimulatedServers servers =
        new SimulatedServers(
            model,
            withOtherWriters -> disturb(isDisturbed, withOtherWriters),
            row -> write(row, mayOverwrite),
            leases);
    int status = -1;
    try {
      status =
          execute(
              new Deployment(
                  model.toleratesBadValues ? TOLERANT : STRICT,
                  CHAIN,
                  servers,
                  servers,
                  Terminal.silent()),
              words);
    } catch (SimulatedServers.Killed e) {
      oneWasKilled = true;
      leases.remove(servers);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    trace.add("end " + status);
    if (--running == 0) {
      oracle.afterCommands(oneWasKilled);
    }
    if (status == 0
        && !isDisturbed
        && words.stream().allMatch(word -> word.matches("--(repair|overwrite|yes)"))) {
      assertThat(oracle.wronged()).as("wrong, though the status is 0").isEmpty();
    }
  }

  private void write(Map<String, Object> row, boolean mayOverwrite) {
    trace.add("command writes " + row);
    oracle.beforeCommandWrites(row, mayOverwrite);
    model.store(row);
  }

  private int execute(Deployment deployment, List<String> words) throws IOException {
    String[] arguments =
        Stream.concat(
                words.stream().filter(word -> word.startsWith("--")),
                Stream.of("--backup-dir=" + backups))
            .toArray(String[]::new);
    if (words.contains("replay")) {
      ReplayArguments replay = CommandLine.populateCommand(new ReplayArguments(), arguments);
      return new Replay(deployment, replay.range, replay.options).run().status();
    }
    return Verifier.run(
            deployment, CommandLine.populateCommand(new VerifyOptions(), arguments), Model.NAME)
        .status();
  }

  private static final class ReplayArguments {
    @CommandLine.Mixin TimeRange range = new TimeRange();
    @CommandLine.Mixin RepairOptions options = new RepairOptions();
  }

  private void disturb(boolean isDisturbed, boolean withOtherWriters) {
    int dice = isDisturbed ? random.nextInt(100) : 100;
    if (dice < 20) {
      flow();
    } else if (dice < 22) {
      expire(committedBefore);
    } else if (dice < 23) {
      throw new SimulatedServers.Killed();
    } else if (dice < 26 && running == 1) {
      runAnyCommand(random.nextBoolean());
    } else if (dice < 60 && running == 1 && withOtherWriters) {
      writeAsAnother();
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
