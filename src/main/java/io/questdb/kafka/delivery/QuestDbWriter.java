package io.questdb.kafka.delivery;

import static java.util.stream.Collectors.toSet;

import io.questdb.kafka.catalog.Catalog;
import io.questdb.kafka.ilp.EncodedRows;
import io.questdb.kafka.ilp.Transport;
import io.questdb.kafka.ilp.WriteResult;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.schema.UnavailableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everything that waits for QuestDB. It runs on the writer thread, one request at a time. */
public final class QuestDbWriter {
  /** A new table may take two rounds of DDL, and a race with another task one more. */
  private static final int MAX_DDL_ROUNDS = 4;

  private final Catalog catalog;
  private final Transport transport;

  /**
   * What a batch assumes of a table.
   *
   * @param exact whether a rejection rests on it, so that it must be just as assumed
   */
  public record Assumption(TableChange change, boolean allowsOtherColumns, boolean exact) {}

  /**
   * The tables as they are now, in the order of the assumptions.
   *
   * @param suitRows false if the rows must be made again for them
   */
  public record CheckedTables(List<Table> tables, boolean suitRows) {}

  public QuestDbWriter(Catalog catalog, Transport transport) {
    this.catalog = catalog;
    this.transport = transport;
  }

  List<Table> read(List<String> names) {
    return failingOver(() -> catalog.restoreAutoCreated(catalog.read(names, Set.of())));
  }

  /**
   * Makes the tables what the rows assume, if adding to them is enough. Reading first keeps the
   * server from creating a dropped table or column again with types of its own choice and no keys.
   * It also confirms each rejection against columns that were read after the poll.
   */
  public CheckedTables prepare(List<Assumption> assumptions) {
    List<String> names = assumptions.stream().map(a -> a.change.table().name()).toList();
    Set<String> exact =
        assumptions.stream().filter(a -> a.exact).map(a -> a.change.table().key()).collect(toSet());
    return failingOver(
        () -> {
          for (int round = 0; round < MAX_DDL_ROUNDS; round++) {
            List<Table> now =
                catalog.restoreAutoCreated(catalog.read(names, round == 0 ? exact : Set.of()));
            List<TableChange> due = changesDue(assumptions, now);
            if (!catalog.allowsUsedConnection(now) || due == null || !due.isEmpty()) {
              transport.disconnect();
            }
            if (due != null && due.isEmpty()) {
              return new CheckedTables(now, true);
            } else if (due == null) {
              return new CheckedTables(now, false);
            }
            catalog.apply(due);
          }
          throw new UnavailableException("the tables do not show the columns that were just added");
        });
  }

  /** Null if a table is not as assumed. */
  private static @Nullable List<TableChange> changesDue(
      List<Assumption> assumptions, List<Table> now) {
    List<TableChange> due = new ArrayList<>();
    for (int i = 0; i < now.size(); i++) {
      Assumption assumed = assumptions.get(i);
      TableChange rest =
          assumed.change.remainder(now.get(i), assumed.allowsOtherColumns && !assumed.exact);
      if (rest == null) {
        return null;
      } else if (!rest.columns().isEmpty()) {
        due.add(rest);
      }
    }
    return due;
  }

  public WriteResult write(List<? extends EncodedRows> records, BooleanSupplier stillWanted) {
    return failingOver(() -> transport.send(records, stillWanted));
  }

  /** QuestDB acknowledges rows for a table that was dropped or altered, and loses their values. */
  public Catalog.Confirmation confirm(List<Table> tables) {
    Catalog.Confirmation found = failingOver(() -> catalog.confirmWrite(tables));
    if (!found.unsure().isEmpty() || !catalog.allowsUsedConnection(tables)) {
      transport.disconnect();
    }
    return found;
  }

  public void close() {
    transport.disconnect();
  }

  void failOver() {
    transport.disconnect();
    catalog.failOver();
  }

  private <T> T failingOver(Supplier<T> request) {
    try {
      return request.get();
    } catch (UnavailableException e) {
      failOver();
      throw e;
    }
  }
}
