package io.questdb.kafka.known.proto;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.UnsafeByteOperations;
import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.value.ParseLimits;
import org.jspecify.annotations.Nullable;

/** Decodes strings. A batch repeats the same short ones in each point, so those are shared. */
final class WireStrings {
  private static final int LONGEST_SHARED = 64;

  private final @Nullable String[] recent = new String[4096];
  private final TextMeter meter;

  WireStrings(ParseLimits limits) {
    meter = new TextMeter(limits);
  }

  void startMessage() {
    meter.reset();
  }

  String read(ProtoField field, byte[] bytes, int from, int to) {
    if (to - from > LONGEST_SHARED) {
      return meter.count(decode(field, bytes, from, to));
    }
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + bytes[i];
    }
    int slot = hash & (recent.length - 1);
    String text = recent[slot];
    if (text == null || !isAscii(text, bytes, from, to)) {
      text = decode(field, bytes, from, to);
      recent[slot] = text;
    }
    return meter.count(text);
  }

  /** Whether the bytes are this text in ASCII. */
  private static boolean isAscii(String text, byte[] bytes, int from, int to) {
    boolean same = text.length() == to - from;
    for (int i = from; same && i < to; i++) {
      same = text.charAt(i - from) == bytes[i];
    }
    return same;
  }

  private static String decode(ProtoField field, byte[] bytes, int from, int to) {
    String text = new String(bytes, from, to - from, UTF_8);
    if (text.indexOf('\ufffd') >= 0
        && !UnsafeByteOperations.unsafeWrap(bytes, from, to - from).isValidUtf8()) {
      throw field.misfit("is not UTF-8");
    }
    return text;
  }
}
