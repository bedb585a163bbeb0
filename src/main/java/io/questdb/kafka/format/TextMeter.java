package io.questdb.kafka.format;

import io.questdb.kafka.value.ParseLimits;

/**
 * Holds a message's text to the limit of a payload, measured as the JSON that a nested value is
 * stored as. References and control characters make that far longer than the message.
 */
public final class TextMeter {
  private static final int ESCAPED_CONTROL_LENGTH = 6;

  private final ParseLimits limits;
  private long length;

  public TextMeter(ParseLimits limits) {
    this.limits = limits;
  }

  public void reset() {
    length = 0;
  }

  public String count(String text) {
    int escapes = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\' || c == '\n' || c == '\r' || c == '\t') {
        escapes++;
      } else if (c < ' ') {
        escapes += ESCAPED_CONTROL_LENGTH - 1;
      }
    }
    add((long) text.length() + escapes);
    return text;
  }

  public byte[] count(byte[] bytes) {
    add(bytes.length);
    return bytes;
  }

  /** For text that needs no escapes, and whose length is known. */
  public void add(long more) {
    length += more;
    Payloads.checkSize(length, limits);
  }
}
