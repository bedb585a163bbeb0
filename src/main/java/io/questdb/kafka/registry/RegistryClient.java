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
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.connect.errors.ConnectException;

/** Looks schemas up at whichever of a registry's addresses answers. It is for one thread. */
public final class RegistryClient {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** A call starts no further lookup after this long, or once its schemas have this size. */
  private static final long CALL_NANOS = SECONDS.toNanos(1);

  private static final int CALL_BYTES = 2 << 20;

  private static final long REPLICA_LAG_NANOS = SECONDS.toNanos(1);

  /** So that a run of unknown ids is not held up by a pause for each. */
  private static final long BETWEEN_PAUSES_NANOS = SECONDS.toNanos(10);

  /** The one that answered last comes first. */
  private final List<RegistryHttp> addresses;

  private long nextPause = System.nanoTime();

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

  /** A record can arrive before its new schema reaches the replica that answers. */
  private RegisteredSchema lookUp(SchemaId id) {
    RegisteredSchema schema = askEachAddress(id);
    if (schema.equals(SchemaLookup.UNKNOWN) && System.nanoTime() - nextPause >= 0) {
      LockSupport.parkNanos(REPLICA_LAG_NANOS);
      nextPause = System.nanoTime() + BETWEEN_PAUSES_NANOS;
      return askEachAddress(id);
    }
    return schema;
  }

  /** An id is unknown only if every address says so, since the one that is down may have it. */
  private RegisteredSchema askEachAddress(SchemaId id) {
    RegisteredSchema unusable = SchemaLookup.UNKNOWN;
    List<String> outages = new ArrayList<>();
    for (int i = 0; i < addresses.size(); i++) {
      try {
        RegisteredSchema schema = new SchemaLookup(addresses.get(i)).find(id);
        if (!(schema instanceof RegisteredSchema.Unusable)) {
          Collections.swap(addresses, 0, i);
          return schema;
        }
        unusable = unusable.equals(SchemaLookup.UNKNOWN) ? schema : unusable;
      } catch (UnavailableException e) {
        outages.add(String.valueOf(e.getMessage()));
      }
    }
    if (outages.isEmpty() || !unusable.equals(SchemaLookup.UNKNOWN)) {
      return unusable;
    } else if (outages.size() < addresses.size()) {
      outages.add(
          "no other address has the schema %s. If one is gone for good, take it out of schema.registry.url"
              .formatted(id));
    }
    throw UnavailableException.ofRegistry(String.join("; ", outages));
  }
}
