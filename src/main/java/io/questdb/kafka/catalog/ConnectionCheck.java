package io.questdb.kafka.catalog;

import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.sql.SqlClient;
import io.questdb.kafka.sql.SqlException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.connect.errors.ConnectException;

/** The short live check of a submitted config. */
public final class ConnectionCheck {
  private static final int TIMEOUT_MILLIS = 4000;

  private ConnectionCheck() {}

  /** What is wrong, unless one of the addresses answers and takes the credentials. */
  public static Optional<String> fault(ConnectionConfig connection) {
    ClientString client = connection.client();
    List<String> faults = new ArrayList<>();
    for (String address : client.addresses()) {
      try {
        SqlClient http = new SqlClient(connection, new Addresses(List.of(address)), TIMEOUT_MILLIS);
        if (client.isTcp()) {
          connect(address);
        } else if (connection.hasSql()) {
          // Unlike /ping, a query needs the credentials.
          http.run("SELECT 1");
        }
        if (!client.isTcp() && !connection.endpoints().sqlUrl().isEmpty()) {
          http.checkWrites();
        }
        return Optional.empty();
      } catch (UnavailableException | SqlException e) {
        faults.add(String.valueOf(e.getMessage()));
      } catch (ConnectException e) {
        return Optional.of(String.valueOf(e.getMessage()));
      }
    }
    return Optional.of("QuestDB at " + String.join("; ", faults) + "." + connection.advice());
  }

  private static void connect(String address) {
    String[] parts = address.split(":", 2);
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(parts[0], Integer.parseInt(parts[1])), TIMEOUT_MILLIS);
    } catch (IOException e) {
      throw new UnavailableException(address + " did not answer: " + e);
    }
  }
}
