package io.questdb.kafka.ilp;

import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.config.connection.Addresses;

/** The one place that pairs an encoder of rows with the transport that carries its bytes. */
public record Protocol(RowEncoder encoder, Transport transport) {
  /** Over HTTP, which every connection with SQL uses. */
  public static Protocol of(ConnectionConfig connection, Addresses addresses) {
    return new Protocol(new IlpRowWriter(), new HttpTransport(connection, addresses));
  }

  public static Protocol overTcp(ConnectionConfig connection, Addresses addresses) {
    return new Protocol(new IlpRowWriter(), new TcpTransport(connection, addresses));
  }
}
