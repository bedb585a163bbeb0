package io.questdb.kafka.cli.verify;

import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.EpochUnit;
import java.util.BitSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A table that verified records have rows for, and what was found in it. */
final class CheckedTable {
  final int number;
  final Findings findings = new Findings();

  /**
   * The columns that tell which row a stored one is: the dedup keys, or else Kafka's coordinates.
   */
  final BitSet identity = new BitSet();

  /** As it will be once it has the rows' columns. */
  Table planned;

  /** Why its rows cannot be compared, or empty. */
  String obstacle = "";

  /** The times of its verified rows, in the table's own unit. */
  long earliest = Long.MAX_VALUE;

  long latest = Long.MIN_VALUE;

  CheckedTable(int number, Table planned, Cells cells) {
    this.number = number;
    this.planned = planned;
    Stream<String> keys =
        hasDedup()
            ? planned.dedupKeys().stream()
            : Stream.of(
                    MetadataColumn.TOPIC,
                    MetadataColumn.PARTITION,
                    MetadataColumn.OFFSET,
                    MetadataColumn.INDEX)
                .map(column -> column.column);
    keys.map(cells::number).forEach(identity::set);
  }

  boolean hasDedup() {
    return !planned.dedupKeys().isEmpty();
  }

  /** Whether only a record's own rows can be taken for each other. */
  boolean isKeyedByOffset() {
    Set<String> keys = hasDedup() ? planned.dedupKeys() : planned.columns().keySet();
    return keys.contains(MetadataColumn.OFFSET.column)
        && keys.contains(MetadataColumn.PARTITION.column);
  }

  Column timeColumn() {
    return Objects.requireNonNull(planned.columns().get(planned.timeColumn()));
  }

  EpochUnit unit() {
    return TimestampConverter.unitOf(timeColumn().type());
  }
}
