package io.questdb.kafka.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.value.Rejection;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** A record's bytes, for the formats that parse them. */
public final class Payloads {
  /** Null if a converter has parsed them already. */
  public byte @Nullable [] of(SinkRecord record) {
    if (record.value() instanceof byte[] bytes) {
      return bytes;
    }
    return record.value() instanceof String text ? text.getBytes(UTF_8) : null;
  }

  public byte[] require(SinkRecord record) {
    byte[] bytes = of(record);
    if (bytes == null) {
      throw Rejection.Cause.MALFORMED.because(
          "This value.format needs the message's bytes. Set"
              + " value.converter=org.apache.kafka.connect.converters.ByteArrayConverter.");
    }
    return bytes;
  }
}
