package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.current.CurrentCommand;
import io.questdb.kafka.cli.rebuild.swap.Pause;
import io.questdb.kafka.cli.rebuild.swap.Swap;
import io.questdb.kafka.cli.rollup.TableRollups;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TimeConfig;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** The steps of a rebuild: fill, stop the connector, catch up, check, swap, resume. */
final class Rebuild {
  private static final int MAX_CATCH_UPS = 5;
  private static final int FEW_RECORDS = 10_000;
  private static final Duration SLICE = Duration.ofSeconds(30);

  private final Deployment deployment;
  private final SqlQueries queries;
  private final Pause pause;
  private final RebuildOptions options;
  private final String name;
  private final RebuildReport report;

  /** The config under which the table is created, though the connector itself may create none. */
  private final SinkConfig config;

  Rebuild(
      Deployment deployment, SqlQueries queries, Pause pause, RebuildOptions options, String name) {
    this.deployment = deployment;
    this.queries = queries;
    this.pause = pause;
    this.options = options;
    this.name = name;
    report = new RebuildReport(name);
    Map<String, String> creating = new HashMap<>(deployment.connector().options());
    creating.put(Options.AUTO_CREATE, "true");
    config = SinkConfig.of(creating);
  }

  RebuildReport run() throws InterruptedException {
    List<Swap> unfinished = Swap.unfinished(queries, name);
    for (Swap swap : unfinished) {
      if (swap.hasBegun()) {
        carryOn(swap);
        return report;
      }
    }
    Table old = queries.read(List.of(name)).get(0);
    requireRebuildable(old);
    Shape shape = Shape.of(deployment, config, queries, old);
    Swap swap = Swap.of(queries, old, request());
    report.changes.addAll(shape.changes());
    report.oldTable = swap.freeOldName();
    if (options.yes) {
      unfinished.forEach(Swap::cleanUp);
    }
    try (Filling filling =
        new Filling(
            deployment,
            config,
            queries,
            shape,
            report.counts,
            options.wanted(),
            options.yes ? swap.staging : null)) {
      deployment.tables().awaitApplied(Set.of(old.key()));
      report.oldRows = count(old);
      Runnable writeSorted = filling.read();
      report.rows = report.counts.rows();
      if (report.counts.lost > 0 && !options.acceptLoss) {
        report.problems.add(
            "Nothing was changed, since rows would be left out. To go on without them, add"
                + " --accept-loss.");
      } else if (options.yes) {
        writeSorted.run();
        check(filling, swap, report.rows, report.rows);
        swapIn(filling, shape, swap);
        finish(swap, shape.ttl());
      }
    } finally {
      if (options.yes && !swap.mayHaveBegun) {
        swap.cleanUp();
      }
    }
    return report;
  }

  private int request() {
    Map<String, String> config = new HashMap<>(deployment.connector().options());
    config.remove(Options.CLIENT_STRING);
    return Objects.hash(config, options.wanted());
  }

  private void requireRebuildable(Table old) {
    TimeConfig time = config.routing().forTable(name).time();
    if (old.kind() != Table.Kind.WAL) {
      throw new CliException("There is no WAL table " + Text.quote(name));
    } else if (time.source() == TimeConfig.Source.ARRIVAL
        || (time.source() == TimeConfig.Source.FIELDS
            && time.missing() == TimeConfig.Missing.ARRIVAL)) {
      throw new CliException(
          "Under this config rows get their time of arrival, which would be today. Set"
              + " timestamp.field.name with timestamp.missing, or timestamp.kafka.native=true");
    } else if (deployment.connector().name().isEmpty()) {
      throw new CliException(
          "The config needs the connector's name, which tells whether it has stopped");
    }
  }

  private void swapIn(Filling filling, Shape shape, Swap swap) throws InterruptedException {
    for (int round = 0;
        round < MAX_CATCH_UPS && catchUp(filling, shape, swap) > FEW_RECORDS;
        round++) {
      deployment.terminal().progress(() -> "Catching up");
    }
    Thread onCtrlC = new Thread(() -> resumeUnlessSwapping(swap));
    Runtime.getRuntime().addShutdownHook(onCtrlC);
    long start = System.nanoTime();
    try {
      pause.begin();
      catchUp(filling, shape, swap);
      requireNoOtherWriter(filling, shape);
      new TableRollups(queries, deployment.terminal(), name)
          .beforeSwap(swap.staging, shape.unit().toInstant(filling.wholeFrom(), null), shape.ttl());
      if (!pause.holds()
          || (!shape.hasDedup() && filling.topic.isPast(filling.topic.committed()))) {
        throw new CliException(
            "The connector was started, or its offsets were moved, so the old table stays");
      }
      report.gapMillis = swap.run().toMillis();
    } catch (RuntimeException e) {
      resumeUnlessSwapping(swap);
      throw e;
    } finally {
      Runtime.getRuntime().removeShutdownHook(onCtrlC);
    }
    resume();
    report.pauseMillis = Duration.ofNanos(System.nanoTime() - start).toMillis();
  }

  /** Between the two renames, the connector would create an empty table. */
  private void resumeUnlessSwapping(Swap swap) {
    if (swap.mayHaveBegun) {
      deployment
          .terminal()
          .err
          .println("The connector stays stopped. Run this command again to finish the swap.");
    } else {
      pause.end();
    }
  }

  /** Returns how many records it has read. */
  private long catchUp(Filling filling, Shape shape, Swap swap) {
    long rowsBefore = report.counts.fromTopics;
    Map<TopicPartition, Long> limits = filling.limits();
    filling.topic.requireUnreadRecords();
    long records = 0;
    if (shape.hasNaturalKeys()) {
      // Partitions are read in step, so that an old record does not land on its correction.
      for (long until = filling.startedAt + SLICE.toMillis();
          until < System.currentTimeMillis();
          until += SLICE.toMillis()) {
        Map<TopicPartition, Long> slice = new HashMap<>(deployment.topics().firstAt(until));
        slice.replaceAll((partition, end) -> Math.min(end, limits.getOrDefault(partition, 0L)));
        records += filling.topic.readTo(slice, filling.staging);
      }
    }
    records += filling.topic.readTo(limits, filling.staging);
    long most = report.rows + report.counts.fromTopics - rowsBefore;
    report.rows = check(filling, swap, shape.hasNaturalKeys() ? report.rows : most, most);
    report.counts.merged += most - report.rows;
    report.counts.fromTopics -= most - report.rows;
    return records;
  }

  /** Returns the new table's count of rows. */
  private long check(Filling filling, Swap swap, long least, long most) {
    filling.staging.flush();
    String obstacle =
        deployment
            .tables()
            .awaitApplied(Set.of(Names.key(swap.staging)))
            .get(Names.key(swap.staging));
    Table staged = queries.read(List.of(swap.staging)).get(0);
    long rows = staged.kind() == Table.Kind.WAL ? count(staged) : -1;
    if (obstacle != null || rows < least || rows > most) {
      throw new CliException(
          "The new table "
              + (obstacle != null
                  ? obstacle
                  : "has " + Terminal.count(Math.max(0, rows), "row") + " and should have " + most)
              + ", so the old one stays");
    }
    return rows;
  }

  /** What another writer has added since the old table was read would be left behind. */
  private void requireNoOtherWriter(Filling filling, Shape shape) {
    deployment.tables().awaitApplied(Set.of(shape.old().key()));
    long now = count(shape.old());
    if (now - report.oldRows > filling.topic.connectorsRows()) {
      throw new CliException(
          "Something else adds rows to table "
              + Text.quote(name)
              + ", so it stays. Stop that writer, and run this again");
    }
    report.oldRows = now;
  }

  private void carryOn(Swap swap) throws InterruptedException {
    report.oldTable = swap.oldName();
    if (!options.yes) {
      report.problems.add(
          "An earlier rebuild was interrupted after it had renamed the old table. Add --yes to"
              + " finish it.");
      return;
    }
    swap.complete();
    resume();
    Table rebuilt = queries.read(List.of(name)).get(0);
    Table old = report.oldTable.isEmpty() ? rebuilt : queries.read(List.of(report.oldTable)).get(0);
    report.oldRows = count(old);
    report.rows = count(rebuilt);
    report.notes.add("This finished an earlier rebuild, which had been interrupted.");
    if (!swap.isFor(request())) {
      report.problems.add("That one had another config or --without. Run this command again.");
    }
    finish(swap, Shape.ttl(config, old.withName(name)));
  }

  private void resume() {
    pause.end();
    pause
        .awaitRunning()
        .ifPresent(
            deployment.connector().isRegistered() ? report.problems::add : report.notes::add);
  }

  private void finish(Swap swap, Ttl ttl) throws InterruptedException {
    report.applied = true;
    report.oldTable = swap.oldName();
    String current = CurrentCommand.viewOf(name);
    if (!queries.list(List.of(current)).isEmpty()) {
      report.notes.add(
          "The view %s names the old table's columns. Run current --apply again."
              .formatted(Text.quote(current)));
    }
    try {
      report.notes.addAll(new TableRollups(queries, deployment.terminal(), name).afterSwap(ttl));
      swap.cleanUp();
    } catch (CliException | SqlException e) {
      report.problems.add(
          "The new table is in place, but its rollups or TTL are not. Mend this, and run the"
              + " command again: "
              + e.getMessage());
    }
  }

  private long count(Table table) {
    return deployment.tables().count(table, 0, Long.MAX_VALUE);
  }
}
