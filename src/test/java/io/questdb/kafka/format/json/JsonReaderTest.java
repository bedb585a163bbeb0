package io.questdb.kafka.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Heap;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonReaderTest {
  private static final String REJECTED = "rejected";
  private static final List<String> MESSAGES =
      List.of(
          "{}",
          "{\"a\":1}",
          "{\"a\":1}\r\n",
          "{\"é\":\"}😀\",\"b\":{\"c\":[1.5,null,{}]}}",
          "{\"a\":1}{\"b\":2}",
          "{\"a\":1}}",
          "{\"a\":{\"b\":1}",
          "{\"a\":\"}",
          "{\"a\":[}",
          "{\"a\":\"" + "é".repeat(9000) + "\",\"b\":2}",
          "{\"a\":\"" + "x".repeat(7992) + "\"}{}",
          "{\"a\":".repeat(70) + "1" + "}".repeat(70),
          "{\"a\":[" + "1,".repeat(200) + "1]}",
          "[1]",
          "7",
          "");

  /** A leading space keeps the expected reading off the shared parser. */
  @Test
  void aMessageReadsTheSameWhateverCameBeforeIt() {
    Random random = new Random(1);
    ParseLimits limits = new ParseLimits(9600);
    JsonReader running = new JsonReader(limits);
    int accepted = 0;
    for (int i = 0; i < 5000; i++) {
      String message = MESSAGES.get(random.nextInt(MESSAGES.size()));
      if (!message.isEmpty() && random.nextInt(4) == 0) {
        message = message.substring(0, random.nextInt(message.length())) + "}";
      }
      String alone = read(new JsonReader(limits), limits, " " + message);

      assertThat(read(running, limits, message)).as("message %d", i).isEqualTo(alone);
      accepted += alone.equals(REJECTED) ? 0 : 1;
    }
    assertThat(accepted).isBetween(1000, 4000);
  }

  @Test
  void endlessNewNamesTakeBoundedHeap() {
    ParseLimits limits = new ParseLimits(32 << 20);
    JsonReader running = new JsonReader(limits);
    long before = Heap.live();
    for (int i = 0; i < 20_000; i++) {
      String message = "{\"" + "a long name ".repeat(60) + i + "\":" + i + "}";
      assertThat(read(running, limits, message)).isEqualTo(message);
    }
    assertThat(Heap.live() - before).isLessThan(4 << 20);
    assertThat(read(running, limits, "{}")).isEqualTo("{}");
  }

  private static String read(JsonReader reader, ParseLimits limits, String message) {
    limits.reset();
    try {
      Value value = reader.readOne(message.getBytes(UTF_8));
      return value.isNull() ? "null" : ValueText.of(value);
    } catch (Rejection e) {
      return REJECTED;
    }
  }
}
