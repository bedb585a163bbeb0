package io.questdb.kafka.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.worker.OriginalRecord;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.sink.SinkRecord;

/** The records of one partition, as a worker's converter would deliver them. */
public final class Records {
  /** Each record's Kafka timestamp is this, 2026-02-01T00:00:00Z, and a millisecond per offset. */
  public static final long KAFKA_TIME = 1_769_904_000_000L;

  private final String topic;
  private final boolean raw;
  private final String avroSchema;
  private final JsonConverter converter = new JsonConverter();
  private int offset;

  public Records(String topic, Map<String, String> config) {
    this.topic = topic;
    raw = !config.getOrDefault("value.format", "connect").equals("connect");
    avroSchema = config.get("avro.schema");
    String schemas = config.getOrDefault("value.converter.schemas.enable", "false");
    converter.configure(
        Map.of("schemas.enable", schemas, "replace.null.with.default", "false"), false);
  }

  /** Under {@code avro.schema}, the text is a datum in Avro's JSON encoding. */
  public byte[] bytes(String value) {
    if (value == null) {
      return null;
    }
    return avroSchema == null ? value.getBytes(UTF_8) : Avro.bare(avroSchema, value);
  }

  public SchemaAndValue convert(String value) {
    byte[] bytes = bytes(value);
    return raw
        ? new SchemaAndValue(Schema.OPTIONAL_BYTES_SCHEMA, bytes)
        : converter.toConnectData(topic, bytes);
  }

  /** With the bytes that a worker keeps. */
  public SinkRecord next(Object key, String value) {
    return next(key, value, KAFKA_TIME + offset);
  }

  public SinkRecord next(Object key, String value, long time) {
    SinkRecord record = next(key, convert(value), time);
    byte[] bytes = bytes(value);
    return OriginalRecord.attach(
        record,
        new ConsumerRecord<>(
            topic,
            0,
            record.kafkaOffset(),
            record.timestamp(),
            record.timestampType(),
            -1,
            bytes == null ? -1 : bytes.length,
            null,
            bytes,
            new RecordHeaders(),
            Optional.empty()));
  }

  public SinkRecord next(Object key, SchemaAndValue value) {
    return next(key, value, KAFKA_TIME + offset);
  }

  private SinkRecord next(Object key, SchemaAndValue value, long time) {
    return new SinkRecord(
        topic,
        0,
        null,
        key,
        value.schema(),
        value.value(),
        offset++,
        time,
        TimestampType.CREATE_TIME);
  }
}
