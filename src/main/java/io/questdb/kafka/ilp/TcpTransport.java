package io.questdb.kafka.ilp;

import io.questdb.client.Sender;
import io.questdb.client.cutlass.line.AbstractLineSender;
import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.config.connection.Addresses;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Streams lines, which QuestDB never acknowledges. */
final class TcpTransport extends SenderTransport<AbstractLineSender> {
  TcpTransport(ConnectionConfig connection, Addresses addresses) {
    super(connection.client(), addresses);
  }

  @Override
  AbstractLineSender build(Sender.LineSenderBuilder builder) {
    return (AbstractLineSender) builder.build();
  }

  @Override
  WriteResult send(
      AbstractLineSender tcp, List<? extends EncodedRows> records, BooleanSupplier stillWanted) {
    if (!stillWanted.getAsBoolean()) {
      disconnect();
      return new WriteResult.Withdrawn();
    }
    stream(tcp, records);
    tcp.flush();
    return new WriteResult.Sent();
  }

  @Override
  WriteResult failure(IlpErrorClassifier classifier, String message, boolean wasConnected) {
    return classifier.overTcp(message, wasConnected);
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
}
