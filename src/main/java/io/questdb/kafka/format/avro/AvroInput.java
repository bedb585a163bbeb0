package io.questdb.kafka.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.value.ParseLimits;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Avro's decoder on some bytes of a record, with the checks that it lacks. */
final class AvroInput {
  final BinaryDecoder decoder;
  final ParseLimits limits;
  final TextMeter meter;

  private final byte[] flag = new byte[1];

  AvroInput(ByteBuffer bytes, ParseLimits limits, TextMeter meter) {
    this.limits = limits;
    this.meter = meter;
    decoder =
        DecoderFactory.get()
            .binaryDecoder(
                bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), null);
  }

  boolean readBoolean() throws IOException {
    decoder.readFixed(flag);
    if (flag[0] != 0 && flag[0] != 1) {
      throw new IOException("a boolean is neither 0 nor 1");
    }
    return flag[0] == 1;
  }

  /** The position of a union's branch, or of an enum's symbol. */
  int readIndex(int choices) throws IOException {
    int index = decoder.readIndex();
    if (index < 0 || index >= choices) {
      throw new IOException("a union or an enum has no choice number " + index);
    }
    return index;
  }

  String readString() throws IOException {
    byte[] bytes = readBytes();
    String text = new String(bytes, UTF_8);
    if (text.indexOf('\ufffd') >= 0 && !Arrays.equals(text.getBytes(UTF_8), bytes)) {
      throw new IOException("a string is not UTF-8");
    }
    return meter.count(text);
  }

  byte[] readBytes() throws IOException {
    return readFixed(decoder.readLong());
  }

  byte[] readFixed(long length) throws IOException {
    if (length < 0 || length > decoder.remainingBytes()) {
      throw new EOFException();
    }
    byte[] bytes = new byte[(int) length];
    decoder.readFixed(bytes);
    return bytes;
  }

  /** Bytes that are left over show that the writer had another schema. */
  void requireEnd() throws IOException {
    if (!decoder.isEnd()) {
      throw new IOException(decoder.remainingBytes() + " of its bytes are left over");
    }
  }
}
