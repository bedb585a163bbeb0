package io.questdb.kafka.ilp;

import io.questdb.client.Sender;
import io.questdb.client.cutlass.http.client.HttpClientException;
import io.questdb.client.cutlass.line.LineSenderException;
import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.config.connection.TrustedRoots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds questdb-client's Sender, and hands it lines that are already encoded. */
abstract class SenderTransport<S extends Sender> implements Transport {
  private static final Logger LOG = LoggerFactory.getLogger(SenderTransport.class);

  private final ClientString client;
  private final Addresses addresses;
  private @Nullable S sender;

  /** The client reads no PEM, so it gets a keystore for as long as the Sender lives. */
  private @Nullable TrustedRoots copiedRoots;

  SenderTransport(ClientString client, Addresses addresses) {
    this.client = client;
    this.addresses = addresses;
  }

  abstract S build(Sender.LineSenderBuilder builder);

  abstract WriteResult send(
      S connected, List<? extends EncodedRows> records, BooleanSupplier stillWanted);

  /** What the client's error means. */
  abstract WriteResult failure(IlpErrorClassifier classifier, String message, boolean wasConnected);

  @Override
  public WriteResult send(List<? extends EncodedRows> records, BooleanSupplier stillWanted) {
    try {
      if (sender == null) {
        sender = connect();
      }
      return send(sender, records, stillWanted);
    } catch (LineSenderException | HttpClientException e) {
      String message = String.valueOf(e.getMessage());
      boolean wasConnected = sender != null;
      // A Sender keeps the lines of a failed flush, and would send them again with the next.
      disconnect();
      return failure(new IlpErrorClassifier(client::withoutSecrets), message, wasConnected);
    }
  }

  private S connect() {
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
    return build(builder);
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
}
