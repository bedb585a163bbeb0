package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.TableChoice;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.cli.rollup.sql.Step;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code rollups}. */
@Command(
    name = "rollups",
    sortOptions = false,
    description = "Prints or runs the SQL of a table's materialized views, and repairs them.")
public final class RollupsCommand extends CliCommand {
  @Mixin TableChoice choice = new TableChoice();

  @Option(
      names = "--every",
      split = ",",
      paramLabel = "INTERVAL",
      description = "The views' intervals. Default: 1m,1h,1d.")
  @Nullable List<String> every;

  @Option(
      names = "--keep",
      split = ",",
      paramLabel = "LEVEL=TIME",
      description = "Retention, such as raw=30d,1d=10y. Default: as it is.")
  Map<String, String> keep = new LinkedHashMap<>();

  @Option(
      names = "--by",
      split = ",",
      paramLabel = "COLUMN",
      description =
          "The keys. With --counters, what tells one counter from another. Default: the table's"
              + " symbols, less Kafka's.")
  @Nullable List<String> by;

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "COLUMN",
      description = "The measured columns. Default: the numbers that are not ids or keys.")
  @Nullable List<String> columns;

  @Option(
      names = "--counters",
      split = ",",
      paramLabel = "COLUMN",
      description = "The columns that only count up, and so get an increase.")
  @Nullable List<String> counters;

  @Option(names = "--zone", description = "The time zone in which days start. Default: UTC.")
  @Nullable ZoneId zone;

  @Option(names = "--apply", description = "Run the SQL.")
  boolean apply;

  @Option(names = "--yes", description = "Agree to what --keep drops.")
  boolean yes;

  @Option(names = "--repair", description = "Mend views that are invalid or differ from the rows.")
  boolean repair;

  private final List<Step> steps = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<String> views = new ArrayList<>();
  private final List<String> compared = new ArrayList<>();
  private final Map<String, Long> dropped = new TreeMap<>();

  public RollupsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Connector connector = choice.source.load();
    SqlQueries queries = connector.patientQueries();
    boolean runs = apply || repair;
    if (!queries.answers("materialized_views()")) {
      Table table = choice.one(connector, queries);
      Rollups rollups = new Rollups(table, definition(table, Definition.read(table, queries)));
      notes.add(
          "This QuestDB has no materialized views, so nothing is created or expired. These queries"
              + " give the same buckets from the rows.");
      rollups.levels.forEach(
          level ->
              steps.add(
                  new Step(
                      "Buckets of " + level.interval().name() + ".",
                      rollups.query(level, table.name(), Span.since(Span.BEGINNING)),
                      "")));
      print(false);
      return runs ? 1 : 0;
    }
    for (Table chosen :
        repair && !defines()
            ? choice.all(connector, queries)
            : List.of(choice.one(connector, queries))) {
      TableRollups rollups = new TableRollups(queries, terminal, chosen.name());
      if (!runs) {
        Plan plan = plan(rollups.settled());
        steps.addAll(plan.steps());
        notes.addAll(plan.notes);
        continue;
      }
      if (defines()) {
        notes.addAll(rollups.carryOut(this::plan));
      }
      if (repair) {
        notes.addAll(rollups.repair());
      }
      steps.addAll(rollups.ran);
      listViews(chosen, queries);
    }
    print(runs);
    return 0;
  }

  private void listViews(Table table, SqlQueries queries) {
    List<MaterializedView> found = MaterializedView.on(table.name(), queries.views());
    if (found.isEmpty()) {
      return;
    }
    List<Rollups.Level> levels = new Rollups(table, Definition.read(table, queries)).levels;
    for (MaterializedView view : found) {
      if (view.invalid()) {
        notes.add(view.name() + " is invalid, and gets no new rows. Run this with --repair.");
      } else if (!StoredView.isSeam(view)) {
        views.add(view.name());
        if (repair && !StoredView.isUsers(view, levels)) {
          compared.add(view.name());
        }
      }
    }
  }

  /** A bare {@code --repair} changes nothing that was asked for. */
  private boolean defines() {
    return apply
        || !keep.isEmpty()
        || Stream.of(every, by, columns, counters, zone).anyMatch(Objects::nonNull);
  }

  private Plan plan(Inventory inventory) {
    Definition stored = inventory.definitionWithTtls();
    Definition definition = definition(inventory.table, stored);
    if (!stored.every().isEmpty() && !stored.zone().equals(definition.zone())) {
      throw new CliException(
          "The days of these rollups start in "
              + stored.zone()
              + ", and buckets cannot be moved to another zone. Leave --zone out");
    }
    Map<String, String> ttls = new TreeMap<>(definition.keep());
    agreed(new KeepRequest(keep, inventory, definition))
        .forEach((level, ttl) -> ttls.put(level, ttl.toString()));
    String raw = ttls.remove(Retention.RAW);
    return new Plan(
        inventory,
        definition.withKeep(ttls),
        raw == null ? inventory.wantedTtl() : Ttl.parse(raw),
        repair && !apply && Stream.of(by, columns, counters).allMatch(Objects::isNull)
            ? Plan.Scope.INVALID
            : Plan.Scope.OUTDATED);
  }

  private Map<String, Ttl> agreed(KeepRequest request) {
    dropped.putAll(request.dropped);
    if (!request.dropped.isEmpty()) {
      if ((apply || repair) && !yes) {
        throw new CliException(
            request.describeDropped() + " Nothing was changed. Add --yes to agree");
      }
      notes.add(request.describeDropped());
    } else if (request.mayPrecedeBackfill && !yes) {
      notes.add(
          "--keep is left out: the table has no recent row, and the views would miss the rest of a"
              + " backfill. Run this again when the connector has caught up, or add --yes.");
      return Map.of();
    }
    return request.changed;
  }

  private Definition definition(Table table, Definition before) {
    for (String interval : Objects.requireNonNullElse(every, List.<String>of())) {
      if (!Interval.parse(interval).fitsYear()) {
        throw new CliException(
            "--every " + interval + " does not divide a year. Use 1M, 2M, 3M, 4M, 6M or 12M");
      }
    }
    return new Definition(
            every == null ? before.every() : every,
            before.keep(),
            by == null
                ? before.by()
                : checked("--by", by, table, column -> !column.key().equals(table.timeColumn())),
            columns == null
                ? before.columns()
                : checked("--columns", columns, table, column -> column.type().isNumber()),
            counters == null
                ? before.counters()
                : checked("--counters", counters, table, column -> column.type().isNumber()),
            zone == null ? before.zone() : zone.getId(),
            before.recorded())
        .orDefaultIntervals();
  }

  private static List<String> checked(
      String option, List<String> names, Table table, Predicate<Column> suits) {
    List<String> possible =
        table.columns().values().stream().filter(suits).map(Column::name).toList();
    List<String> given = names.stream().map(String::strip).filter(name -> !name.isEmpty()).toList();
    for (String name : given) {
      if (possible.stream().noneMatch(name::equalsIgnoreCase)) {
        throw new CliException(
            "%s names %s, which is not one of: %s"
                .formatted(option, Text.quote(name), String.join(", ", possible)));
      }
    }
    return given;
  }

  private void print(boolean applied) {
    if (json) {
      terminal.printJson(
          new TreeMap<>(
              Map.of(
                  "applied",
                  applied,
                  "views",
                  views,
                  "dropped",
                  dropped,
                  "notes",
                  notes,
                  "statements",
                  steps.stream().map(Step::sql).filter(sql -> !sql.isEmpty()).toList())));
    } else if (applied) {
      notes.forEach(terminal.out::println);
      terminal.out.println(
          views.isEmpty() ? "The table has no views." : "Valid: " + String.join(", ", views));
      if (!compared.isEmpty()) {
        terminal.out.println(
            "Equal to the rows wherever those are whole: " + String.join(", ", compared));
      }
    } else {
      notes.forEach(note -> terminal.out.println("-- " + note));
      steps.forEach(step -> terminal.out.print(step.text()));
    }
  }
}
