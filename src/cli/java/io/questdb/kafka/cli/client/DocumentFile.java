package io.questdb.kafka.cli.client;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into messages: lines, pretty-printed documents, or the elements of one array. It
 * only counts brackets, so that a malformed message reaches the mapping as it is.
 */
final class DocumentFile implements MessageFile {
  /** Kafka's usual limit. A first array that is longer is a list of messages. */
  private static final int LOOK_AHEAD = 1 << 20;

  private final BufferedInputStream in;
  private final boolean inArray;
  private int next;

  /** The flag says that a lone array is one message, and not a list of them. */
  DocumentFile(BufferedInputStream in, boolean arrayIsMessage) throws IOException {
    this.in = in;
    next = in.read();
    skipBlanks();
    inArray = next == '[' && isList(arrayIsMessage);
    if (inArray) {
      next = in.read();
    }
  }

  private boolean isList(boolean arrayIsMessage) throws IOException {
    in.mark(2 * LOOK_AHEAD);
    Brackets brackets = new Brackets();
    int length = 0;
    for (int c = next; c >= 0 && length++ < LOOK_AHEAD; c = in.read()) {
      if (length > 1 && brackets.depth <= 0 && c > ' ') {
        in.reset();
        return false;
      }
      brackets.see(c);
    }
    in.reset();
    return length > LOOK_AHEAD || !arrayIsMessage;
  }

  @Override
  public byte @Nullable [] next() throws IOException {
    skipBlanks();
    while (inArray && (next == ',' || next == ']')) {
      next = in.read();
      skipBlanks();
    }
    if (next < 0) {
      return null;
    }
    boolean json = inArray || next == '{' || next == '[';
    Brackets brackets = new Brackets();
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    for (int last = 0; next >= 0 && !endsMessage(brackets, last); last = next, next = in.read()) {
      if (json) {
        brackets.see(next);
      }
      message.write(next);
      MessageFile.checkSize(message.size());
    }
    byte[] bytes = message.toByteArray();
    int end = bytes.length;
    while (end > 1 && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
      end--;
    }
    return Arrays.copyOf(bytes, end);
  }

  private boolean endsMessage(Brackets brackets, int last) {
    if (inArray) {
      return brackets.depth == 0 && !brackets.inString && (next == ',' || next == ']');
    }
    // A brace at the start of a line, where no value is due, follows a line that was cut short.
    return (next == '\n' && (brackets.depth <= 0 || brackets.inString))
        || (last == '\n' && next == '{' && !brackets.expectsElement());
  }

  private void skipBlanks() throws IOException {
    while (next == ' ' || next == '\t' || next == '\r' || next == '\n') {
      next = in.read();
    }
  }

  private static final class Brackets {
    private final BitSet isArray = new BitSet();
    int depth;
    boolean inString;
    private boolean escaped;

    void see(int c) {
      if (inString) {
        inString = escaped || c != '"';
        escaped = !escaped && c == '\\';
      } else if (c == '{' || c == '[') {
        isArray.set(Math.max(0, ++depth), c == '[');
      } else if (c == '}' || c == ']') {
        depth--;
      } else {
        inString = c == '"';
      }
    }

    boolean expectsElement() {
      return depth > 0 && isArray.get(depth);
    }
  }
}
