package io.questdb.kafka.config;

/** The choices of {@code value.format}, with what the other options need to know of each. */
public enum ValueFormat {
  CONNECT(false, false),
  JSON(false, false),
  JSON_ENVELOPE(false, false),
  INFLUX(true, true),
  CSV(true, false),
  TEXT(false, false),
  XML(false, false),
  MSGPACK(false, false),
  CBOR(false, false),
  PROTOBUF(false, false),
  AVRO(true, false);

  /** Whether one record may hold several messages. */
  public final boolean hasSeveralRows;

  /** Whether each message has a measurement and a time beside its fields. */
  public final boolean hasMeasurements;

  ValueFormat(boolean hasSeveralRows, boolean hasMeasurements) {
    this.hasSeveralRows = hasSeveralRows;
    this.hasMeasurements = hasMeasurements;
  }

  static ValueFormat of(Settings settings) {
    return settings.choice(Options.VALUE_FORMAT, ValueFormat.class);
  }
}
