package io.questdb.kafka.cli.remedy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.cli.client.TopicReader;
import io.questdb.kafka.cli.client.Topics;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.cli.table.Tables;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.time.EpochUnit;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** The model as one command sees it. Before each request, anything else may happen. */
final class SimulatedServers implements Topics, Tables {
  /** What goes on beside the command. */
  interface Meanwhile {
    /** Other writers are left out between a batch's last look and its write, as the manual says. */
    void happen(boolean withOtherWriters);
  }

  /** Ends a command as a kill or an outage does. */
  static final class Killed extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Model model;
  private final Meanwhile meanwhile;
  private final Consumer<Map<String, Object>> writes;
  private final Set<Object> leases;

  SimulatedServers(
      Model model, Meanwhile meanwhile, Consumer<Map<String, Object>> writes, Set<Object> leases) {
    this.model = model;
    this.meanwhile = meanwhile;
    this.writes = writes;
    this.leases = leases;
  }

  private static <T> Map<TopicPartition, T> each(IntFunction<T> value) {
    return Map.of(
        new TopicPartition(Model.NAME, 0),
        value.apply(0),
        new TopicPartition(Model.NAME, 1),
        value.apply(1));
  }

  @Override
  public Map<TopicPartition, Long> oldest() {
    meanwhile.happen(true);
    return each(p -> (long) model.oldest[p]);
  }

  @Override
  public Map<TopicPartition, Long> firstAt(long timestamp) {
    return each(
        p ->
            Math.max(
                model.oldest[p],
                model.log.get(p).stream()
                    .filter(message -> message.timestamp() < timestamp)
                    .count()));
  }

  @Override
  public Map<TopicPartition, Long> ends() {
    meanwhile.happen(false);
    return each(p -> (long) model.log.get(p).size());
  }

  @Override
  public boolean isCompacted(String topic) {
    return false;
  }

  @Override
  public boolean hasOpenTransaction() {
    return false;
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> committed() {
    meanwhile.happen(true);
    Map<TopicPartition, OffsetAndMetadata> offsets =
        new HashMap<>(each(p -> new OffsetAndMetadata(model.committed[p])));
    offsets.values().removeIf(offset -> offset.offset() == 0);
    return offsets;
  }

  @Override
  public void read(
      Map<TopicPartition, Long> from, Map<TopicPartition, Long> to, TopicReader.Visitor visitor) {
    readWithAborted(
        from,
        to,
        record ->
            model.log.get(record.partition()).get((int) record.offset()).isAborted()
                || visitor.accept(record));
  }

  @Override
  public void readWithAborted(
      Map<TopicPartition, Long> from, Map<TopicPartition, Long> to, TopicReader.Visitor visitor) {
    meanwhile.happen(false);
    for (Model.Message message : List.copyOf(model.messages)) {
      TopicPartition partition = new TopicPartition(Model.NAME, message.partition());
      if (message.offset()
              >= Math.max(
                  model.oldest[message.partition()], from.getOrDefault(partition, Long.MAX_VALUE))
          && message.offset() < to.getOrDefault(partition, 0L)
          && !visitor.accept(record(message))) {
        return;
      }
    }
  }

  private static ConsumerRecord<byte[], byte[]> record(Model.Message message) {
    return new ConsumerRecord<>(
        Model.NAME,
        message.partition(),
        message.offset(),
        message.timestamp(),
        TimestampType.CREATE_TIME,
        0,
        0,
        null,
        message.json().getBytes(UTF_8),
        new RecordHeaders(),
        Optional.empty());
  }

  @Override
  public void readDeadLetters(TopicReader.Visitor visitor) {
    for (Model.Message message : List.copyOf(model.deadLetters)) {
      ConsumerRecord<byte[], byte[]> letter = record(message);
      BiConsumer<String, Object> add =
          (name, value) ->
              letter.headers().add("__connect.errors." + name, value.toString().getBytes(UTF_8));
      add.accept("topic", Model.NAME);
      add.accept("partition", message.partition());
      add.accept("offset", message.offset());
      add.accept("connector.name", Model.NAME);
      visitor.accept(letter);
    }
  }

  @Override
  public List<Table> read(List<String> names) {
    meanwhile.happen(false);
    List<Column> columns =
        Column.parseAll(
            "ts TIMESTAMP, id LONG, serial LONG, v LONG, w LONG"
                + (model.hasOffsets() ? ", kafka_partition INT, kafka_offset LONG" : "")
                + (model.hasNoteColumn ? ", note LONG" : ""));
    Table table =
        new Table(
            Model.NAME,
            Table.Kind.WAL,
            1,
            Map.of(),
            "ts",
            Set.copyOf(model.keyColumns()),
            Ttl.NONE,
            ServerCapabilities.LATEST);
    return Collections.nCopies(names.size(), table.withColumns(columns));
  }

  @Override
  public Map<String, String> awaitApplied(Set<String> keys) {
    meanwhile.happen(true);
    return Map.of();
  }

  private Stream<Map<String, Object>> between(long from, long to) {
    return model.rows.stream()
        .filter(row -> (Long) row.get("ts") >= from && (Long) row.get("ts") <= to);
  }

  @Override
  public void scan(Table table, Selection selection, RowWriter.TableWriter out) {
    meanwhile.happen(false);
    between(selection.from(), selection.to())
        .forEach(
            row -> {
              out.beginRow();
              row.forEach(
                  (name, value) -> {
                    if (!name.equals("ts")) {
                      out.column(table.columns().get(name)).longValue((Long) value);
                    }
                  });
              out.endRow((Long) row.get("ts"), EpochUnit.MICROS);
            });
  }

  @Override
  public long count(Table table, long from, long to) {
    return between(from, to).count();
  }

  @Override
  public long timeAfterRows(Table table, long time, long rows) {
    return time + rows * 1_000_000;
  }

  @Override
  public Map<Integer, String> write(
      TableChange change, List<Consumer<RowWriter.TableWriter>> rows) {
    meanwhile.happen(false);
    RowCollector collector = new RowCollector();
    rows.forEach(
        row -> row.accept(collector.table(change.result(), change.result().columns().get("ts"))));
    for (RowCollector.Row collected : collector.rows()) {
      Map<String, Object> row = new HashMap<>();
      collected
          .cells()
          .forEachEntry(
              (name, value) ->
                  row.put(
                      name,
                      name.equals("ts")
                          ? Instant.parse(value.asText()).toEpochMilli() * 1000
                          : value.asLong()));
      writes.accept(row);
    }
    meanwhile.happen(false);
    return Map.of();
  }

  @Override
  public Lease lease() {
    meanwhile.happen(true);
    if (!leases.isEmpty()) {
      throw new Killed();
    }
    leases.add(this);
    return new Lease() {
      @Override
      public boolean allowsWrite() {
        return true;
      }

      @Override
      public void release() {
        leases.remove(SimulatedServers.this);
      }
    };
  }
}
