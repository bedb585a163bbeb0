package io.questdb.kafka.catalog;

import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The catalog without SQL, where no table can be seen and the server creates what is missing. */
public final class NoSqlCatalog implements Catalog {
  private final ServerCapabilities server;
  private final Addresses addresses;
  private final boolean allowsUsedConnection;

  /** A used HTTP connection loses its rows for a table that was dropped, which only SQL shows. */
  public NoSqlCatalog(ClientString client, Addresses addresses) {
    this(client, addresses, false);
  }

  /** A TCP connection is kept, since only a later write shows that QuestDB has hung up. */
  public static NoSqlCatalog overTcp(ClientString client, Addresses addresses) {
    return new NoSqlCatalog(client, addresses, true);
  }

  private NoSqlCatalog(ClientString client, Addresses addresses, boolean allowsUsedConnection) {
    this.addresses = addresses;
    this.allowsUsedConnection = allowsUsedConnection;
    server =
        new ServerCapabilities(
            client.protocolVersion().orElse(ServerCapabilities.UNKNOWN_PROTOCOL),
            client.number("max_name_len").orElse(Names.DEFAULT_MAX_LENGTH),
            false);
  }

  @Override
  public List<Table> read(List<String> names, Set<String> exact) {
    return names.stream().map(name -> Table.empty(name, Table.Kind.UNKNOWN, server)).toList();
  }

  @Override
  public void apply(List<TableChange> changes) {
    throw new IllegalStateException("An unknown table is never changed");
  }

  @Override
  public Confirmation confirmWrite(List<Table> tables) {
    return new Confirmation(List.of(), Map.of(), Map.of());
  }

  @Override
  public boolean allowsUsedConnection(List<Table> tables) {
    return allowsUsedConnection;
  }

  @Override
  public void failOver() {
    addresses.next();
  }
}
