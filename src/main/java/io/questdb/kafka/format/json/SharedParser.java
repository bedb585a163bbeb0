package io.questdb.kafka.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * One parser for many messages, since making one costs more than parsing a small message. It is fed
 * one message at a time, and replaced after an invalid one.
 */
final class SharedParser {
  private static final OutputStream NOWHERE = OutputStream.nullOutputStream();

  private final JsonFactory factory;
  private @Nullable JsonParser parser;
  private Feed feed = new Feed();
  private boolean clean;

  SharedParser(JsonFactory factory) {
    this.factory = factory;
  }

  /** The parser, before the message's first token. Null unless the message looks like an object. */
  @Nullable JsonParser start(byte[] message) throws IOException {
    int end = message.length;
    while (end > 0 && (message[end - 1] == '\n' || message[end - 1] == '\r')) {
      end--;
    }
    if (end < 2 || message[0] != '{' || message[end - 1] != '}') {
      return null;
    }
    if (parser != null && !clean) {
      parser.close();
      parser = null;
    }
    clean = false;
    if (parser == null) {
      feed = new Feed();
      feed.offer(message, end);
      parser = factory.createParser(feed);
    } else {
      feed.offer(message, end);
    }
    return parser;
  }

  /** Whether the object that was read is the whole message. */
  boolean finish() throws IOException {
    clean = parser != null && parser.releaseBuffered(NOWHERE) == 0 && feed.position == feed.end;
    return clean;
  }

  private static final class Feed extends InputStream {
    private byte[] message = {};
    private int position;
    private int end;

    void offer(byte[] next, int length) {
      message = next;
      position = 0;
      end = length;
    }

    @Override
    public int read() {
      return position < end ? message[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      int count = Math.min(length, end - position);
      System.arraycopy(message, position, target, offset, count);
      position += count;
      return count == 0 && length > 0 ? -1 : count;
    }
  }
}
