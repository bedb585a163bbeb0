package io.questdb.kafka.ilp;

import io.questdb.client.Sender;
import io.questdb.client.cutlass.http.client.HttpClientException;
import io.questdb.client.cutlass.line.AbstractLineSender;
import io.questdb.client.cutlass.line.LineSenderException;
import io.questdb.client.cutlass.line.http.AbstractLineHttpSender;
import io.questdb.client.std.str.Utf8Sequence;
import io.questdb.kafka.config.Addresses;
import io.questdb.kafka.config.ClientString;
import io.questdb.kafka.config.ConnectionConfig;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one class that holds questdb-client's Sender. It hands it lines that are already encoded. */
public final class SenderTransport implements Transport {
  private static final Logger LOG = LoggerFactory.getLogger(SenderTransport.class);

  private final ClientString client;
  private final Addresses addresses;
  private @Nullable Sender sender;

  public SenderTransport(ConnectionConfig connection, Addresses addresses) {
    this.client = connection.client();
    this.addresses = addresses;
  }

  @Override
  public WriteResult send(List<? extends EncodedRows> records, BooleanSupplier stillWanted) {
    try {
      if (sender == null) {
        sender = Sender.fromConfig(client.forSender(addresses.current()));
      }
      if (sender instanceof AbstractLineHttpSender http) {
        records.forEach(rows -> http.putRawMessage(new Encoded(rows)));
      }
      if (!stillWanted.getAsBoolean()) {
        disconnect();
        return new WriteResult.Withdrawn();
      } else if (sender instanceof AbstractLineSender tcp) {
        stream(tcp, records);
      }
      sender.flush();
      return new WriteResult.Accepted();
    } catch (LineSenderException | HttpClientException e) {
      String message = client.withoutSecrets(String.valueOf(e.getMessage()));
      boolean wasConnected = sender != null;
      // A Sender keeps the lines of a failed flush, and would send them again with the next.
      disconnect();
      return client.isTcp()
          ? IlpErrorClassifier.overTcp(message, wasConnected)
          : IlpErrorClassifier.overHttp(message);
    } catch (LinkageError e) {
      throw new ConnectException(
          "questdb-client could not load its native library. It needs glibc, which Alpine lacks,"
              + " and a java.io.tmpdir that allows execution.",
          e);
    }
  }

  /** With no records it sends an empty line, which only tests the connection. */
  private static void stream(AbstractLineSender tcp, List<? extends EncodedRows> records) {
    if (records.isEmpty()) {
      tcp.put((byte) '\n');
    }
    for (EncodedRows rows : records) {
      for (int i = 0; i < rows.length(); i++) {
        tcp.put(rows.page()[rows.start() + i]);
      }
    }
  }

  @Override
  public void disconnect() {
    Sender closing = sender;
    sender = null;
    try {
      if (closing != null) {
        closing.close();
      }
    } catch (LineSenderException e) {
      LOG.debug("A broken connection failed again as it was closed", e);
    }
  }

  private static final class Encoded implements Utf8Sequence {
    private final byte[] page;
    private final int start;
    private final int length;

    Encoded(EncodedRows rows) {
      page = rows.page();
      start = rows.start();
      length = rows.length();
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
