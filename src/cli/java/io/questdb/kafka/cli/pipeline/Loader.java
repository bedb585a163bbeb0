package io.questdb.kafka.cli.pipeline;

import io.questdb.kafka.catalog.SqlCatalog;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.delivery.QuestDbWriter;
import io.questdb.kafka.delivery.buffer.RequestWindow;
import io.questdb.kafka.ilp.EncodedRows;
import io.questdb.kafka.ilp.Protocol;
import io.questdb.kafka.ilp.RowEncoder;
import io.questdb.kafka.ilp.WriteResult;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.time.TaskClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes one table's rows from a command's own process, by the task's check, write and
 * confirmation. Where a task would wait out an outage it throws, so it never repeats a request that
 * may have been stored.
 */
public final class Loader<T> implements AutoCloseable {
  /** Partitions overlap in time, so each batch makes QuestDB rewrite the end of the table. */
  private static final int BATCH_BYTES = 12 << 20;

  private static final int MAX_TRIES = 5;

  public final RowEncoder encoder;
  private final QuestDbWriter questdb;
  private final BiConsumer<T, String> refusals;
  private final List<Entry<T>> batch = new ArrayList<>();
  private @Nullable TableChange change;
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

  /**
   * Takes the rows that are in the encoder. They are stored once {@link #flush} has returned.
   *
   * @param table what the table needs for all rows since the last flush, which must all be its own
   */
  public void add(T source, int rows, TableChange table) {
    batch.add(new Entry<>(source, encoder.copy(), rows));
    change = table;
    bytes += encoder.size();
    encoder.clear();
    if (bytes >= BATCH_BYTES) {
      flush();
    }
  }

  /** If it throws, some of the rows may be stored, and it forgets the rest. */
  public void flush() {
    try {
      RequestWindow window = new RequestWindow();
      for (int tries = 1; !batch.isEmpty(); ) {
        int before = batch.size();
        writeNext(window);
        tries = batch.size() < before ? 1 : tries + 1;
        if (tries > MAX_TRIES) {
          throw tableChanged();
        }
      }
    } finally {
      batch.clear();
      bytes = 0;
    }
  }

  /** Takes the entries that are stored or refused out of the batch. */
  private void writeNext(RequestWindow window) {
    QuestDbWriter.CheckedTables checked =
        questdb.prepare(
            List.of(new QuestDbWriter.Assumption(Objects.requireNonNull(change), true, false)));
    if (!checked.suitRows()) {
      throw tableChanged();
    }
    List<Entry<T>> request = batch.subList(0, Math.min(batch.size(), window.size()));
    WriteResult result = questdb.write(request.stream().map(Entry::lines).toList(), () -> true);
    if (result instanceof WriteResult.Accepted) {
      window.widen(request.size());
      if (questdb.confirm(checked.tables()).unsure().isEmpty()) {
        request.clear();
      }
      return;
    }
    RequestWindow.Refusal<Entry<T>> refusal = window.narrow(result, request, request, Entry::rows);
    if (refusal != null) {
      request.remove(refusal.record());
      refusals.accept(refusal.record().source, refusal.reason());
    } else if (result instanceof WriteResult.TooLarge) {
      writeNext(window);
    } else {
      throw new CliException("QuestDB did not take the rows: " + result);
    }
  }

  private static CliException tableChanged() {
    return new CliException(
        "A table changed while its rows were being written. Run the command again");
  }

  @Override
  public void close() {
    questdb.close();
  }
}
