package io.questdb.kafka.cli.pipeline;

import io.questdb.kafka.catalog.SqlCatalog;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.delivery.QuestDbWriter;
import io.questdb.kafka.ilp.EncodedRows;
import io.questdb.kafka.ilp.Protocol;
import io.questdb.kafka.ilp.RowEncoder;
import io.questdb.kafka.ilp.WriteResult;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.time.TaskClock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;

/** Writes rows from a command's own process, through the task's checks and its transport. */
public final class Loader<T> implements AutoCloseable {
  private static final int BATCH_BYTES = 1 << 20;
  private static final int MAX_TRIES = 5;

  public final RowEncoder encoder;
  private final QuestDbWriter questdb;
  private final BiConsumer<T, String> refusals;
  private final List<Entry<T>> batch = new ArrayList<>();
  private final Map<String, TableChange> changes = new LinkedHashMap<>();
  private int bytes;

  private record Entry<T>(T source, EncodedRows lines, int rows) {}

  /** The listener is told of each source that QuestDB refuses, and why. */
  public Loader(SinkConfig config, BiConsumer<T, String> refusals) {
    Addresses addresses = new Addresses(config.connection().client().addresses());
    Protocol protocol = Protocol.of(config.connection(), addresses);
    this.encoder = protocol.encoder();
    this.refusals = refusals;
    questdb =
        new QuestDbWriter(
            new SqlCatalog(
                new SqlQueries(config.connection(), addresses),
                TaskClock.SYSTEM,
                new LongAdder(),
                new LongAdder()),
            protocol.transport());
  }

  /** Takes the rows that are in the encoder. They are stored once {@link #flush} has returned. */
  public void add(T source, int rows, Collection<TableChange> tables) {
    batch.add(new Entry<>(source, encoder.copy(), rows));
    tables.forEach(change -> changes.put(change.table().key(), change));
    bytes += encoder.size();
    encoder.clear();
    if (bytes >= BATCH_BYTES) {
      flush();
    }
  }

  public void flush() {
    for (int tries = 0; !batch.isEmpty(); ) {
      QuestDbWriter.CheckedTables checked =
          questdb.prepare(
              changes.values().stream()
                  .map(change -> new QuestDbWriter.Assumption(change, true, false))
                  .toList());
      if (!checked.suitRows() || ++tries > MAX_TRIES) {
        throw new CliException(
            "A table changed while its rows were being written. Run the command again");
      }
      WriteResult result = questdb.write(batch.stream().map(Entry::lines).toList(), () -> true);
      if (result instanceof WriteResult.RowRefused refused) {
        refusals.accept(
            batch.remove(indexOf(refused.line())).source,
            "QuestDB refused the record's row: " + refused.reason());
        tries = 0;
      } else if (!(result instanceof WriteResult.Accepted)) {
        throw new CliException("QuestDB did not take the rows: " + result);
      } else if (questdb.confirm(checked.tables()).unsure().isEmpty()) {
        batch.clear();
      }
    }
    changes.clear();
    bytes = 0;
  }

  private int indexOf(int line) {
    int index = 0;
    for (int lines = batch.get(0).rows; lines < line; lines += batch.get(index).rows) {
      index++;
    }
    return index;
  }

  @Override
  public void close() {
    questdb.close();
  }
}
