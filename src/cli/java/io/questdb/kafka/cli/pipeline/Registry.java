package io.questdb.kafka.cli.pipeline;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.RegistryConfig;
import io.questdb.kafka.registry.RegistryClient;
import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.schema.UnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;

/** Looks schemas up for a command, which waits out a short outage and then gives up. */
public final class Registry {
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final Duration PAUSE = Duration.ofMillis(500);

  private final RegistryClient client;

  public Registry(RegistryConfig config) {
    client = new RegistryClient(config);
  }

  public RegisteredSchema lookUp(SchemaId id) {
    long start = System.nanoTime();
    while (true) {
      try {
        return Objects.requireNonNull(client.lookUp(List.of(id)).get(id));
      } catch (UnavailableException e) {
        if (System.nanoTime() - start > PATIENCE.toNanos()) {
          throw new CliException("The schema registry is unavailable: " + e.getMessage());
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }
}
