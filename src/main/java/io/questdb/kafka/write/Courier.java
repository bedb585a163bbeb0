package io.questdb.kafka.write;

import io.questdb.kafka.row.Table;
import io.questdb.kafka.row.TableChange;
import io.questdb.kafka.table.Catalog;
import io.questdb.kafka.table.UnavailableException;
import java.util.List;
import java.util.function.Supplier;

/** The writer thread's errands: everything that waits for QuestDB. One runs at a time. */
final class Courier {
  private final Catalog catalog;
  private final Transport transport;

  Courier(Catalog catalog, Transport transport) {
    this.catalog = catalog;
    this.transport = transport;
  }

  Reply read(String table) {
    return attempt(() -> tables(catalog.read(List.of(table))));
  }

  /** A change that was planned for another state of the table is not made. */
  Reply change(TableChange change) {
    return attempt(
        () -> {
          Table now = catalog.read(List.of(change.table().name())).get(0);
          return tables(List.of(now.equals(change.table()) ? catalog.apply(change) : now));
        });
  }

  Reply send(Request request) {
    return attempt(
        () -> {
          Reply reply = request.acknowledged ? new Reply.Accepted() : checkAndSend(request);
          if (!(reply instanceof Reply.Accepted)) {
            return reply;
          }
          request.acknowledged = true;
          // QuestDB acknowledges rows for a table that has been dropped, and discards them.
          return catalog.stillExist(request.tables) ? reply : tables(reread(request));
        });
  }

  void close() {
    transport.disconnect();
  }

  /**
   * Reading first keeps the server from making a dropped table or column again with types of its
   * own choice and no keys. It also confirms each rejection against columns read after the poll.
   */
  private Reply checkAndSend(Request request) {
    if (request.rejects) {
      catalog.awaitAlterations(request.tables);
    }
    List<Table> now = reread(request);
    if (!now.equals(request.tables)) {
      return tables(now);
    }
    Reply reply = request.sent.isEmpty() ? new Reply.Accepted() : transport.send(request);
    if (reply instanceof Reply.RowRefused || reply instanceof Reply.RowBlamed) {
      catalog.awaitAlterations(request.tables);
      now = reread(request);
    }
    return now.equals(request.tables) ? reply : tables(now);
  }

  private List<Table> reread(Request request) {
    return catalog.read(request.tables.stream().map(Table::name).toList());
  }

  /** A connection that has written to a table goes on writing to it after it was replaced. */
  private Reply tables(List<Table> tables) {
    if (tables.stream().anyMatch(table -> table.server().hasSql())) {
      transport.disconnect();
    }
    return new Reply.Tables(tables);
  }

  private Reply attempt(Supplier<Reply> errand) {
    Reply reply;
    try {
      reply = errand.get();
    } catch (UnavailableException e) {
      reply = new Reply.Unavailable(String.valueOf(e.getMessage()));
    }
    if (reply instanceof Reply.Unavailable) {
      transport.disconnect();
      catalog.failOver();
    }
    return reply;
  }
}
