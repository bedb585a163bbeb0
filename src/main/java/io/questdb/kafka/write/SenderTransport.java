package io.questdb.kafka.write;

import io.questdb.client.Sender;
import io.questdb.client.cutlass.http.client.HttpClientException;
import io.questdb.client.cutlass.line.AbstractLineSender;
import io.questdb.client.cutlass.line.LineSenderException;
import io.questdb.client.cutlass.line.http.AbstractLineHttpSender;
import io.questdb.client.std.str.Utf8Sequence;
import io.questdb.kafka.config.ClientString;
import io.questdb.kafka.table.Addresses;
import java.nio.charset.StandardCharsets;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one class that holds questdb-client's Sender. It hands it lines that are already encoded. */
final class SenderTransport implements Transport {
  private static final Logger LOG = LoggerFactory.getLogger(SenderTransport.class);

  private final ClientString client;
  private final Addresses addresses;
  private @Nullable Sender sender;

  SenderTransport(ClientString client, Addresses addresses) {
    this.client = client;
    this.addresses = addresses;
  }

  @Override
  public Reply send(Request request) {
    try {
      if (sender == null) {
        sender = Sender.fromConfig(client.forSender(addresses.current()));
      }
      fill(sender, request);
      sender.flush();
      return new Reply.Accepted();
    } catch (LineSenderException | HttpClientException e) {
      String message = String.valueOf(e.getMessage());
      boolean wasConnected = sender != null;
      // A Sender keeps the lines of a failed flush, and would send them again with the next.
      disconnect();
      return client.isTcp()
          ? Answers.overTcp(message, wasConnected, client)
          : Answers.overHttp(message, client);
    } catch (LinkageError e) {
      throw new ConnectException(
          "questdb-client could not load its native library. It needs glibc, which Alpine lacks,"
              + " and a java.io.tmpdir that allows execution.",
          e);
    }
  }

  private static void fill(Sender sender, Request request) {
    for (Entry entry : request.sent) {
      if (sender instanceof AbstractLineHttpSender http) {
        http.putRawMessage(new Encoded(entry));
      } else {
        for (int i = 0; i < entry.length; i++) {
          ((AbstractLineSender) sender).put(entry.page[entry.start + i]);
        }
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

    Encoded(Entry entry) {
      page = entry.page;
      start = entry.start;
      length = entry.length;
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
