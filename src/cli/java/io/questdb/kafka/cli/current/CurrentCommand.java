package io.questdb.kafka.cli.current;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.TableChoice;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code current}. */
@Command(
    name = "current",
    sortOptions = false,
    description = "Prints or creates the view of each key's newest row, less the deleted ones.")
public final class CurrentCommand extends CliCommand {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @Mixin TableChoice choice = new TableChoice();

  @Option(
      names = "--by",
      required = true,
      split = ",",
      paramLabel = "COLUMN",
      description = "The key's columns.")
  List<String> by = List.of();

  @Option(names = "--apply", description = "Run the SQL.")
  boolean apply;

  private final List<String> notes = new ArrayList<>();

  public CurrentCommand(Terminal terminal) {
    super(terminal);
  }

  public static String viewOf(String table) {
    return table + "_current";
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Connector connector = choice.source.load();
    SqlQueries queries = connector.queries();
    Table stored = choice.one(connector, queries);
    List<String> keys = keys(stored);
    requireKeysInDeletes(stored, keys, connector, queries);
    String view = viewOf(stored.name());

    if (!queries.answers("views()")) {
      notes.add(
          "This QuestDB has no views, so nothing is created. This query gives the same rows.");
      print(view, List.of(new CurrentQuery(stored, keys).sql()), false);
      return apply ? 1 : 0;
    }
    requireOwn(view, queries);
    List<Column> added = columnsToCome(stored, connector);
    Table table = stored.plus(added);
    explain(table);
    List<String> statements = new ArrayList<>();
    added.forEach(column -> statements.add(Ddl.addColumn(stored, column)));
    String create =
        "CREATE OR REPLACE VIEW "
            + Names.sql(view)
            + " AS (\n"
            + Signature.sign(new CurrentQuery(table, keys).sql())
            + "\n)";
    if (apply) {
      if (!queries.canSend(create)) {
        throw new CliException(
            "The table is too wide: the view's statement is longer than QuestDB or a proxy before"
                + " it takes in a URL. Nothing was changed. Raise QuestDB's"
                + " http.request.header.buffer.size, or run the printed SQL over the PostgreSQL"
                + " protocol");
      }
      statements.forEach(queries::execute);
      awaitColumns(table, queries);
      queries.execute(create);
      queries.query("SELECT * FROM " + Names.sql(view) + " LIMIT 0");
    }
    statements.add(create);
    print(view, statements, apply);
    return 0;
  }

  private List<String> keys(Table table) {
    if (table.timeColumn().isEmpty()) {
      throw new CliException(
          "Table "
              + Text.quote(table.name())
              + " has no designated timestamp to tell its newest rows by");
    }
    Map<String, Column> possible = new LinkedHashMap<>(table.columns());
    possible.remove(table.timeColumn());
    List<String> keys = new ArrayList<>();
    for (String name : by) {
      Column column = possible.get(Names.key(name.strip()));
      if (column == null) {
        throw new CliException(
            "--by names %s, which is not one of: %s"
                .formatted(
                    Text.quote(name),
                    possible.values().stream().map(Column::name).collect(joining(", "))));
      }
      keys.add(column.name());
    }
    return keys.stream().distinct().toList();
  }

  /** A delete often has only the record's key, and would not hide a row known by other columns. */
  private static void requireKeysInDeletes(
      Table table, List<String> keys, Connector connector, SqlQueries queries) {
    String from = Names.sql(table.name()) + " WHERE ";
    // Tombstones that follow delete events add nothing, so only the first mark in use counts.
    Optional<String> deletes =
        DeleteMark.in(table).stream()
            .map(mark -> from + mark.sql())
            .filter(rows -> !queries.query(rows + " LIMIT 1").isEmpty())
            .findFirst();
    for (String key : keys) {
      if (deletes.isPresent()
          ? queries
              .query(deletes.get() + " AND " + Names.sql(key) + " IS NOT NULL LIMIT 1")
              .isEmpty()
          : tombstonesWillLack(key, table, connector)) {
        throw new CliException(
            "Deletes have no value for "
                + Text.quote(key)
                + ", so deleted keys would stay in the view. Give --by the columns of the record's"
                + " key, which include.key stores");
      }
    }
  }

  private static boolean tombstonesWillLack(String column, Table table, Connector connector) {
    FieldConfig fields = connector.config().fields();
    return fields.storesTombstones()
        && DeleteMark.in(table).stream().allMatch(DeleteMark.TOMBSTONE::equals)
        && connector.options().getOrDefault(Options.RENAME, "").isBlank()
        && MetadataColumn.of(Names.key(column)) == null
        && !Names.key(column).startsWith(Names.key(fields.keyPrefix()));
  }

  private static void requireOwn(String view, SqlQueries queries) {
    if (!queries.list(List.of(view)).isEmpty()
        && queries
            .query("views() WHERE lower(view_name) = lower(" + Ddl.literal(view) + ")")
            .stream()
            .noneMatch(row -> Signature.isSigned(row.path("view_sql").asText()))) {
      throw new CliException(
          Text.quote(view)
              + " exists, and this command did not make it or it was edited since. Nothing was"
              + " changed. Rename or drop it");
    }
  }

  /**
   * The connector would add these when it first needs them, too late for a view that is made now.
   */
  private static List<Column> columnsToCome(Table table, Connector connector) {
    List<Column> columns = new ArrayList<>();
    if (connector.config().fields().storesTombstones()) {
      columns.add(new Column(MetadataColumn.DELETED.column, MetadataColumn.DELETED.type()));
    }
    if (!DeleteMark.in(table.plus(columns)).isEmpty()
        || connector.options().values().stream().anyMatch(value -> value.contains("debezium"))) {
      columns.add(new Column(FieldTree.UNCHANGED, ColumnType.VARCHAR));
    }
    columns.removeIf(column -> table.columns().containsKey(column.key()));
    return columns;
  }

  private void explain(Table table) {
    List<DeleteMark> marks = DeleteMark.in(table);
    notes.add(
        marks.isEmpty()
            ? "No column marks a delete, so no key is left out. If the topic has tombstones, set"
                + " tombstones=row."
            : "A key is left out if, in its newest row, "
                + marks.stream().map(DeleteMark::toString).collect(joining(" or "))
                + ".");
    if (!table.columns().containsKey(MetadataColumn.OFFSET.column)) {
      notes.add(
          "The table has no kafka_offset, so of a key's rows with one time, the one stored last"
              + " counts.");
    }
    if (table.ttl().isSet()) {
      notes.add(
          "The table's TTL is "
              + table.ttl()
              + ", so a key or a value that is older than that leaves the view.");
    }
    notes.add("Run this again when the table has gained a column.");
  }

  /** A view cannot name a column until QuestDB has applied the statement that adds it. */
  private void awaitColumns(Table wanted, SqlQueries queries) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!queries
        .read(List.of(wanted.name()))
        .get(0)
        .columns()
        .keySet()
        .containsAll(wanted.columns().keySet())) {
      if (System.nanoTime() - deadline > 0) {
        throw new CliException(
            "After a minute, QuestDB has not added the columns that the view needs to "
                + Text.quote(wanted.name())
                + ". Check the table with status, and run this again");
      }
      terminal.progress(() -> "Waiting for QuestDB to bring " + wanted.name() + " up to date");
      Thread.sleep(25);
    }
    terminal.endProgress();
  }

  private void print(String view, List<String> statements, boolean applied) {
    if (json) {
      terminal.printJson(
          new TreeMap<>(
              Map.of("applied", applied, "view", view, "notes", notes, "statements", statements)));
    } else if (applied) {
      terminal.out.println("The view " + view + " has each key's newest row.");
      notes.forEach(terminal.out::println);
    } else {
      notes.forEach(note -> terminal.out.println("-- " + note));
      statements.forEach(statement -> terminal.out.println(statement + ";"));
    }
  }
}
