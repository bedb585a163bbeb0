package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.cli.pipeline.Loader;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The new table under its provisional name. For a plan it only counts. */
final class Staging implements TopicRows.Sink, RowWriter, AutoCloseable {
  private final Loader<String> loader;
  private final Shape shape;
  private final Counts counts;
  private final @Nullable String name;
  private TableChange creation;
  private TableChange forLoader;
  private @Nullable TableChange lastChange;

  /** With no name, nothing is written. */
  Staging(SinkConfig config, Shape shape, Counts counts, @Nullable String name) {
    this.shape = shape;
    this.counts = counts;
    this.name = name;
    creation = shape.creation();
    forLoader = underItsName();
    loader =
        new Loader<>(
            config,
            (source, reason) -> {
              throw new CliException(
                  "QuestDB refused a row of the new table, so the old one stays");
            });
  }

  @Override
  public RowWriter writer() {
    return this;
  }

  @Override
  public Table table() {
    return creation.result();
  }

  @Override
  public TableWriter table(Table table, Column timeColumn) {
    return loader.encoder.table(
        table.withName(Objects.requireNonNullElse(name, table.name())), timeColumn);
  }

  @Override
  public void clear() {
    loader.encoder.clear();
  }

  @Override
  public int size() {
    return loader.encoder.size();
  }

  @Override
  public void add(ConsumerRecord<?, ?> record, int rows, TableChange change, boolean isDue) {
    if (isDue) {
      grow(change);
      counts.fromTopics += rows;
      send(rows);
    }
  }

  /** Takes in the columns that records have added. */
  @SuppressWarnings("ReferenceEquality") // A plan keeps its change until it grows.
  void grow(TableChange change) {
    if (change != lastChange) {
      lastChange = change;
      creation = creation.plus(change.on(table()).columns());
      forLoader = underItsName();
    }
  }

  private TableChange underItsName() {
    return new TableChange(
        creation.table().withName(Objects.requireNonNullElse(name, shape.old().name())),
        creation.columns(),
        creation.timeColumn(),
        creation.dedupKeys(),
        creation.partitioning(),
        creation.ttl());
  }

  /** Takes the rows that are in the writer. */
  void send(int rows) {
    if (name == null) {
      clear();
    } else {
      loader.add(name, rows, forLoader);
    }
  }

  void flush() {
    loader.flush();
  }

  @Override
  public void close() {
    loader.close();
  }
}
