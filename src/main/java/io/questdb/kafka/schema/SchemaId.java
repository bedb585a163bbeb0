package io.questdb.kafka.schema;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How a record names its schema in a registry: by a number, or by a GUID. */
public record SchemaId(int number, @Nullable UUID guid) {
  @Override
  public String toString() {
    return guid != null ? guid.toString() : Integer.toString(number);
  }
}
