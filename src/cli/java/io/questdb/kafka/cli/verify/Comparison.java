package io.questdb.kafka.cli.verify;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks the sorted rows, and notes in each table what the judges find. */
final class Comparison implements Judge.Verdicts {
  private final List<CheckedTable> tables;
  private final Cells cells;
  private final VerifiedOffsets offsets;
  private final boolean hidesValues;
  private final Consumer<Row> mends;
  private final Instant now = Instant.now();
  private final Judge dedup = new DedupJudge(this);
  private final Judge plain = new PlainJudge(this);
  private @Nullable Row previous;

  /** The consumer takes the rows that a repair should write. */
  Comparison(
      List<CheckedTable> tables,
      Cells cells,
      VerifiedOffsets offsets,
      boolean hidesValues,
      Consumer<Row> mends) {
    this.tables = tables;
    this.cells = cells;
    this.offsets = offsets;
    this.hidesValues = hidesValues;
    this.mends = mends;
  }

  void add(Row row) {
    if (previous != null && !previous.hasSameIdentity(row)) {
      finish();
    }
    if (tableOf(row).obstacle.isEmpty()) {
      judge(row).add(row);
      previous = row;
    } else if (row.role() == Row.Role.VERIFIED) {
      count(row, Findings.Kind.UNCHECKED, 1);
    }
  }

  void finish() {
    if (previous != null) {
      judge(previous).conclude();
      previous = null;
    }
  }

  private Judge judge(Row row) {
    return tableOf(row).hasDedup() ? dedup : plain;
  }

  private CheckedTable tableOf(Row row) {
    return tables.get(row.table());
  }

  @Override
  public void count(Row row, Findings.Kind kind, long rows) {
    tableOf(row).findings.count(kind, rows);
  }

  @Override
  public void duplicated(Row expected) {
    note(Findings.Kind.DUPLICATED, expected, () -> "is there more than once");
  }

  @Override
  public void wrong(Row expected, @Nullable Row stored, @Nullable Row mend) {
    CheckedTable table = tableOf(expected);
    Ttl ttl = table.planned.ttl();
    if (stored == null
        && ttl.isSet()
        && table.unit().toInstant(expected.time(), null).isBefore(ttl.oldestAt(now))) {
      count(expected, Findings.Kind.EXPIRED, 1);
      return;
    }
    note(
        stored == null ? Findings.Kind.MISSING : Findings.Kind.DIFFERENT,
        expected,
        () -> stored == null ? "is not there" : difference(expected, stored));
    if (mend != null) {
      mends.accept(mend);
    }
  }

  @Override
  public void stray(Row stored) {
    offsets.stray(stored);
  }

  private void note(Findings.Kind kind, Row row, Supplier<String> what) {
    tableOf(row)
        .findings
        .note(
            kind,
            row.partition(),
            row.offset(),
            row.time(),
            () ->
                example(
                    tableOf(row),
                    offsets.describe(row.partition()),
                    row.offset(),
                    row.time(),
                    what.get()));
  }

  static String example(CheckedTable table, String partition, long offset, long time, String what) {
    return "%s, offset %s: the row at %s %s"
        .formatted(partition, offset, table.unit().toInstant(time, null), what);
  }

  private String difference(Row expected, Row stored) {
    ObjectNode wanted = values(expected);
    ObjectNode found = values(stored);
    return Stream.concat(wanted.propertyStream(), found.propertyStream())
        .map(Map.Entry::getKey)
        .distinct()
        .filter(column -> !wanted.path(column).equals(found.path(column)))
        .limit(3)
        .map(
            column ->
                hidesValues
                    ? "another " + Text.quote(column)
                    : "%s %s, not %s"
                        .formatted(
                            Text.quote(column),
                            shown(found.path(column)),
                            shown(wanted.path(column))))
        .collect(joining("; ", "has ", ""));
  }

  private static String shown(JsonNode value) {
    return value.isMissingNode() ? "null" : Text.oneLine(value.toString(), 60);
  }

  private ObjectNode values(Row row) {
    CheckedTable table = tableOf(row);
    RowCollector collector = new RowCollector();
    RowWriter.TableWriter writer = collector.table(table.planned, table.timeColumn());
    writer.beginRow();
    cells.replay(
        row.cells(),
        key ->
            writer.column(
                table.planned.columns().getOrDefault(key, new Column(key, ColumnType.VARCHAR))));
    writer.endRowAtArrival();
    return collector.rows().get(0).cells();
  }
}
