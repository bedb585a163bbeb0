package io.questdb.kafka.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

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
    Budget budget = new Budget(9600);
    JsonReader running = new JsonReader(budget);
    int accepted = 0;
    for (int i = 0; i < 5000; i++) {
      String message = MESSAGES.get(random.nextInt(MESSAGES.size()));
      if (!message.isEmpty() && random.nextInt(4) == 0) {
        message = message.substring(0, random.nextInt(message.length())) + "}";
      }
      String alone = read(new JsonReader(budget), budget, " " + message);

      assertThat(read(running, budget, message)).as("message %d", i).isEqualTo(alone);
      accepted += alone.equals(REJECTED) ? 0 : 1;
    }
    assertThat(accepted).isBetween(1000, 4000);
  }

  @Test
  void endlessNewNamesAreReadAcrossParsers() {
    Budget budget = new Budget(9600);
    JsonReader running = new JsonReader(budget);
    for (int i = 0; i < 100_000; i++) {
      String message = "{\"a rather long name, number " + i + "\":" + i + "}";
      assertThat(read(running, budget, message)).isEqualTo(message);
    }
  }

  private static String read(JsonReader reader, Budget budget, String message) {
    budget.reset();
    try {
      Value value = reader.read(message.getBytes(UTF_8));
      return value.isNull() ? "null" : ValueText.of(value);
    } catch (Rejection e) {
      return REJECTED;
    }
  }
}
