package io.questdb.kafka.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which key followed which in earlier messages. Producers keep their order, and Jackson confirms an
 * expected key in half the time that it takes to look one up.
 */
final class KeyOrder {
  private static final int MAX_KEYS = 512;
  private static final Pattern REMEMBERED = Pattern.compile("[ -~]{1,64}");

  private final Map<String, Key> keys = new HashMap<>();
  private final Key start = new Key("");
  private Key last = start;

  private static final class Key {
    final SerializedString name;
    @Nullable Key next;

    /** Whether the same key followed twice in a row. A wrong guess costs more than none. */
    boolean steady;

    Key(String name) {
      this.name = new SerializedString(name);
    }
  }

  void startMessage() {
    last = start;
  }

  /** As {@link JsonParser#nextFieldName()}: null at the end of the object. */
  @Nullable String next(JsonParser parser) throws IOException {
    Key expected = last.steady ? last.next : null;
    if (expected == null) {
      parser.nextToken();
    } else if (parser.nextFieldName(expected.name)) {
      last = expected;
      return expected.name.getValue();
    }
    return parser.hasToken(JsonToken.FIELD_NAME) ? learn(parser.currentName()) : null;
  }

  private String learn(String name) {
    Key key = keys.get(name);
    if (key == null) {
      if (keys.size() == MAX_KEYS || !REMEMBERED.matcher(name).matches()) {
        last.steady = false;
        return name;
      }
      key = new Key(name);
      keys.put(name, key);
    }
    last.steady = last.next == key;
    last.next = key;
    last = key;
    return key.name.getValue();
  }
}
