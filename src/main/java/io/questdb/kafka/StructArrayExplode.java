package io.questdb.kafka;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Turns an array of objects into one array for each field. */
public final class StructArrayExplode {
  private StructArrayExplode() {}

  /** Works on the record's value. */
  public static final class Value<R extends ConnectRecord<R>> extends ArrayTransform<R> {
    public Value() {
      super(false, false);
    }
  }

  /** Works on the record's key. */
  public static final class Key<R extends ConnectRecord<R>> extends ArrayTransform<R> {
    public Key() {
      super(false, true);
    }
  }
}
