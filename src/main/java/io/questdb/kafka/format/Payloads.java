package io.questdb.kafka.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** A record's bytes, for the formats that parse them. */
public final class Payloads {

  private final PayloadConfig config;
  private final ParseLimits limits;

  public Payloads(PayloadConfig config, ParseLimits limits) {
    this.config = config;
    this.limits = limits;
  }

  /** Null if a converter has parsed them already. */
  public byte @Nullable [] of(SinkRecord record) {
    if (record.value() instanceof byte[] bytes) {
      return config.compression() == PayloadConfig.Compression.NONE || bytes.length == 0
          ? bytes
          : Decompression.unpack(bytes, config.compression(), limits);
    }
    return record.value() instanceof String text ? text.getBytes(UTF_8) : null;
  }

  /** Without a byte order mark. */
  public String text(SinkRecord record) {
    String text = record.value() instanceof String decoded ? decoded : decode(require(record));
    return text.startsWith("\ufeff") ? text.substring(1) : text;
  }

  private String decode(byte[] bytes) {
    try {
      return config.charset().newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      String advice = FormatAdvice.forBytes(bytes, Guess.CSV);
      throw Rejection.Cause.MALFORMED.because(
          "The bytes are not "
              + config.charset()
              + ", which value.charset asks for."
              + (advice.isEmpty()
                  ? " Set it to the producer's, such as windows-1252 or UTF-16."
                  : advice));
    }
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
