package io.questdb.kafka.table;

import io.questdb.kafka.config.ClientString;
import io.questdb.kafka.config.Names;
import io.questdb.kafka.row.Server;
import io.questdb.kafka.row.Table;
import io.questdb.kafka.row.TableChange;
import java.util.Collection;
import java.util.List;

/** The catalog over TCP, where no table can be seen and the server creates what is missing. */
public final class BlindCatalog implements Catalog {
  private final Server server;

  public BlindCatalog(ClientString client) {
    server =
        new Server(
            client.number("protocol_version").orElse(1),
            client.number("max_name_len").orElse(Names.DEFAULT_MAX_LENGTH),
            false);
  }

  @Override
  public List<Table> read(List<String> names) {
    return names.stream().map(name -> Table.absent(name, server)).toList();
  }

  @Override
  public boolean stillExist(Collection<Table> tables) {
    return true;
  }

  @Override
  public Table apply(TableChange change) {
    throw new IllegalStateException("TCP has no SQL");
  }

  @Override
  public void awaitAlterations(Collection<Table> tables) {}

  @Override
  public void failOver() {}
}
