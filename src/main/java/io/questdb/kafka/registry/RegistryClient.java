package io.questdb.kafka.registry;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.config.RegistryConfig;
import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.schema.UnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.errors.ConnectException;

/** Looks schemas up at whichever of a registry's addresses answers. It is for one thread. */
public final class RegistryClient {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** A call starts no further lookup after this long, or once its schemas have this size. */
  private static final long CALL_NANOS = SECONDS.toNanos(1);

  private static final int CALL_BYTES = 2 << 20;

  /** The one that answered last comes first. */
  private final List<RegistryHttp> addresses;

  public RegistryClient(RegistryConfig config) {
    this(config, TIMEOUT);
  }

  RegistryClient(RegistryConfig config, Duration timeout) {
    addresses =
        new ArrayList<>(
            config.urls().stream().map(url -> new RegistryHttp(config, url, timeout)).toList());
  }

  /**
   * The first of the schemas, and as many of the others as come quickly. An outage throws {@link
   * UnavailableException}, and a mistake in the config {@link ConnectException}.
   */
  public Map<SchemaId, RegisteredSchema> lookUp(Collection<SchemaId> ids) {
    long start = System.nanoTime();
    Map<SchemaId, RegisteredSchema> found = new LinkedHashMap<>();
    int size = 0;
    for (SchemaId id : ids) {
      try {
        RegisteredSchema schema = lookUp(id);
        found.put(id, schema);
        size += schema.size();
      } catch (UnavailableException | ConnectException e) {
        if (found.isEmpty()) {
          throw e;
        }
        // The records before this one need not wait for it.
        break;
      }
      if (size > CALL_BYTES || System.nanoTime() - start > CALL_NANOS) {
        break;
      }
    }
    return found;
  }

  /** A replica may not have a new id yet, so one is unknown only if no address has it. */
  private RegisteredSchema lookUp(SchemaId id) {
    RegisteredSchema unusable = null;
    List<String> outages = new ArrayList<>();
    for (int i = 0; i < addresses.size(); i++) {
      try {
        RegisteredSchema schema = new SchemaLookup(addresses.get(i)).find(id);
        if (!(schema instanceof RegisteredSchema.Unusable)) {
          Collections.swap(addresses, 0, i);
          return schema;
        }
        unusable = schema;
      } catch (UnavailableException e) {
        outages.add(String.valueOf(e.getMessage()));
      }
    }
    if (unusable == null) {
      throw UnavailableException.ofRegistry(String.join("; ", outages));
    }
    return unusable;
  }
}
