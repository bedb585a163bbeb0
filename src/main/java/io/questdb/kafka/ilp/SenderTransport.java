package io.questdb.kafka.ilp;

import io.questdb.client.Sender;
import io.questdb.client.cutlass.http.client.HttpClientException;
import io.questdb.client.cutlass.line.AbstractLineSender;
import io.questdb.client.cutlass.line.LineSenderException;
import io.questdb.client.cutlass.line.http.AbstractLineHttpSender;
import io.questdb.client.std.str.Utf8Sequence;
import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.config.connection.TrustedRoots;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one class that holds questdb-client's Sender. It hands it lines that are already encoded. */
public final class SenderTransport implements Transport {
  private static final Logger LOG = LoggerFactory.getLogger(SenderTransport.class);

  private final ClientString client;
  private final Addresses addresses;
  private final String path;
  private final byte[] chunk = new byte[16 << 10];

  /** A used connection loses its rows for a table that was dropped, which only SQL would show. */
  private final boolean reusesConnection;

  private @Nullable Sender sender;

  /** The client reads no PEM, so it gets a keystore for as long as the Sender lives. */
  private @Nullable TrustedRoots copiedRoots;

  public SenderTransport(ConnectionConfig connection, Addresses addresses) {
    this.client = connection.client();
    this.addresses = addresses;
    this.path = connection.endpoints().writePath();
    this.reusesConnection = connection.hasSql() || client.isTcp();
  }

  @Override
  public WriteResult send(List<? extends EncodedRows> records, BooleanSupplier stillWanted) {
    try {
      if (sender == null) {
        sender = connect();
      }
      if (sender instanceof AbstractLineHttpSender http) {
        buffer(http, records);
      }
      if (!stillWanted.getAsBoolean()) {
        disconnect();
        return new WriteResult.Withdrawn();
      } else if (sender instanceof AbstractLineSender tcp) {
        stream(tcp, records);
      }
      sender.flush();
      if (!reusesConnection) {
        disconnect();
      }
      return new WriteResult.Accepted();
    } catch (LineSenderException | HttpClientException e) {
      String message = String.valueOf(e.getMessage());
      boolean wasConnected = sender != null;
      // A Sender keeps the lines of a failed flush, and would send them again with the next.
      disconnect();
      IlpErrorClassifier classifier = new IlpErrorClassifier(client::withoutSecrets);
      return client.isTcp()
          ? classifier.overTcp(message, wasConnected)
          : classifier.overHttp(message);
    }
  }

  private Sender connect() {
    Sender.LineSenderBuilder builder = client.forSender(addresses.current());
    TrustedRoots roots = client.roots();
    if (roots != null && roots.password() == null) {
      copiedRoots = roots.copyToKeystore();
      roots = copiedRoots;
    }
    if (roots != null) {
      builder
          .advancedTls()
          .customTrustStore(roots.path(), Objects.requireNonNull(roots.password()).toCharArray());
    }
    return (client.isTcp() ? builder : builder.httpPath(path)).build();
  }

  /**
   * The Sender copies byte by byte, which is quick only from a chunk that is in the CPU's cache.
   */
  private void buffer(AbstractLineHttpSender http, List<? extends EncodedRows> records) {
    int used = 0;
    for (EncodedRows rows : records) {
      if (used > 0 && (rows.length() > chunk.length - used || !rows.fullPages().isEmpty())) {
        http.putRawMessage(new Bytes(chunk, 0, used));
        used = 0;
      }
      for (byte[] full : rows.fullPages()) {
        http.putRawMessage(new Bytes(full, 0, full.length));
      }
      if (rows.length() > chunk.length) {
        http.putRawMessage(new Bytes(rows.page(), rows.start(), rows.length()));
      } else {
        System.arraycopy(rows.page(), rows.start(), chunk, used, rows.length());
        used += rows.length();
      }
    }
    if (used > 0) {
      http.putRawMessage(new Bytes(chunk, 0, used));
    }
  }

  /** With no records it sends an empty line, which only tests the connection. */
  private static void stream(AbstractLineSender tcp, List<? extends EncodedRows> records) {
    if (records.isEmpty()) {
      tcp.put((byte) '\n');
    }
    for (EncodedRows rows : records) {
      for (byte[] full : rows.fullPages()) {
        for (byte b : full) {
          tcp.put(b);
        }
      }
      for (int i = 0; i < rows.length(); i++) {
        tcp.put(rows.page()[rows.start() + i]);
      }
    }
  }

  @Override
  public void disconnect() {
    Sender closing = sender;
    sender = null;
    TrustedRoots copy = copiedRoots;
    copiedRoots = null;
    try (closing) {
      if (copy != null) {
        Files.deleteIfExists(Path.of(copy.path()));
      }
    } catch (LineSenderException | IOException e) {
      LOG.debug("A connection could not be closed cleanly", e);
    }
  }

  private static final class Bytes implements Utf8Sequence {
    private final byte[] page;
    private final int start;
    private final int length;

    Bytes(byte[] page, int start, int length) {
      this.page = page;
      this.start = start;
      this.length = length;
    }

    @Override
    public byte byteAt(int index) {
      return page[start + index];
    }

    @Override
    public int size() {
      return length;
    }

    @Override
    public CharSequence asAsciiCharSequence() {
      return new String(page, start, length, StandardCharsets.ISO_8859_1);
    }
  }
}
