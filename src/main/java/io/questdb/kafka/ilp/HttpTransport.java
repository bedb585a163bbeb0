package io.questdb.kafka.ilp;

import io.questdb.client.Sender;
import io.questdb.client.cutlass.line.http.AbstractLineHttpSender;
import io.questdb.client.std.str.Utf8Sequence;
import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.config.connection.Addresses;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Sends each request whole, and QuestDB stores all of it or none. */
final class HttpTransport extends SenderTransport<AbstractLineHttpSender> {
  private final String path;
  private final byte[] chunk = new byte[16 << 10];

  HttpTransport(ConnectionConfig connection, Addresses addresses) {
    super(connection.client(), addresses);
    path = connection.endpoints().writePath();
  }

  @Override
  AbstractLineHttpSender build(Sender.LineSenderBuilder builder) {
    return (AbstractLineHttpSender) builder.httpPath(path).build();
  }

  @Override
  WriteResult send(
      AbstractLineHttpSender http,
      List<? extends EncodedRows> records,
      BooleanSupplier stillWanted) {
    buffer(http, records);
    if (!stillWanted.getAsBoolean()) {
      disconnect();
      return new WriteResult.Withdrawn();
    }
    http.flush();
    return new WriteResult.Accepted();
  }

  @Override
  WriteResult failure(IlpErrorClassifier classifier, String message, boolean wasConnected) {
    return classifier.overHttp(message);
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
