package io.questdb.kafka.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.format.compression.Decompression;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** A record's bytes, for the formats that parse them. */
public final class Payloads {
  private static final int HALF_THE_DEFAULT_BUFFER = 16 << 20;

  private final PayloadConfig config;
  private final ParseLimits limits;

  public Payloads(PayloadConfig config, ParseLimits limits) {
    this.config = config;
    this.limits = limits;
  }

  /** Null if a converter has parsed them already. */
  public byte @Nullable [] of(SinkRecord record) {
    if (record.value() instanceof byte[] bytes) {
      checkSize(bytes.length, limits);
      return config.compression() == PayloadConfig.Compression.NONE || bytes.length == 0
          ? bytes
          : unpack(bytes, config.compression());
    }
    return record.value() instanceof String text ? text.getBytes(UTF_8) : null;
  }

  private byte[] unpack(byte[] packed, PayloadConfig.Compression compression) {
    try {
      return inflate(packed, compression, limits);
    } catch (IOException | RuntimeException e) {
      Guess guess = Guess.of(packed);
      throw FormatAdvice.rejection(
          "The bytes are not %s, which value.compression asks for"
              .formatted(compression.name().toLowerCase(Locale.ROOT)),
          e,
          () -> guess.name().equals(compression.name()) ? "" : guess.advice);
    }
  }

  public static byte[] inflate(
      byte[] packed, PayloadConfig.Compression compression, ParseLimits limits) throws IOException {
    return Decompression.unpack(packed, compression, maxInflated(limits), limits);
  }

  public static int maxInflated(ParseLimits limits) {
    return Math.min(maxBytes(limits), limits.maxBytes());
  }

  /** A payload's text is on the heap several times while it is read, at two bytes a character. */
  private static int maxBytes(ParseLimits limits) {
    return Math.max(HALF_THE_DEFAULT_BUFFER, limits.maxBytes() / 2);
  }

  static void checkSize(long bytes, ParseLimits limits) {
    if (bytes > maxBytes(limits)) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          "The message, or its text when written out, passes the limit of "
              + maxBytes(limits)
              + " bytes. Send smaller messages, or raise max.buffered.bytes.");
    }
    limits.expect(bytes);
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

  /** StringConverter replaces each byte that is not UTF-8, and that could change a number. */
  public byte[] requireBinary(SinkRecord record) {
    if (record.value() instanceof String text && text.indexOf('\ufffd') >= 0) {
      throw needsBytes();
    }
    return require(record);
  }

  public byte[] require(SinkRecord record) {
    byte[] bytes = of(record);
    if (bytes == null) {
      throw needsBytes();
    }
    return bytes;
  }

  private static Rejection needsBytes() {
    return Rejection.Cause.MALFORMED.because(
        "This value.format needs the message's bytes. Set"
            + " value.converter=org.apache.kafka.connect.converters.ByteArrayConverter.");
  }
}
