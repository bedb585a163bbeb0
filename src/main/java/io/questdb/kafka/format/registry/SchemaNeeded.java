package io.questdb.kafka.format.registry;

import io.questdb.kafka.schema.SchemaId;

/** A record must be tried again once its schema has been looked up. It is not at fault. */
public final class SchemaNeeded extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final transient SchemaId id;

  SchemaNeeded(SchemaId id) {
    super(null, null, false, false);
    this.id = id;
  }
}
