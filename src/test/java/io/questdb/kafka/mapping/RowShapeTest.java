package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Offline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The short cuts for a message that is shaped like the last must change no outcome. */
class RowShapeTest {
  private static final List<String> NAMES =
      List.of("a", "b", "c", "A", "n", "n_a", "s", "ts", "kafka_offset", "é", "when", "gone");
  private static final List<String> VALUES =
      List.of(
          "1",
          "-999",
          "1.5",
          "1e999",
          "9007199254740993",
          "-9223372036854775808",
          "true",
          "null",
          "\"x\"",
          "\"7\"",
          "\"N/A\"",
          "\"\"",
          "\"\\ud800\"",
          "[1]",
          "{\"a\":2}",
          "{\"a\":\"y\",\"b\":1}",
          "1772600767");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "value.format=json",
        "value.format=connect",
        "null.values=-999",
        "rescue.column=rescued",
        "dedup.keys=ts,s",
        "fields.rename=c:a"
      })
  void aMessageGivesTheSameRowWhateverCameBefore(String option) {
    Map<String, String> config =
        new HashMap<>(
            Map.of(
                "value.format",
                "json",
                "columns",
                "a DOUBLE, b LONG, c BOOLEAN, n_a INT, n_b DOUBLE, s SYMBOL, é VARCHAR, ts"
                    + " LONG",
                "timestamp.field.name",
                "when",
                "timestamp.missing",
                "kafka",
                "unknown.fields",
                "ignore",
                "fields.exclude",
                "gone"));
    config.put(option.split("=", 2)[0], option.split("=", 2)[1]);
    Offline seasoned = new Offline(config);
    Random random = new Random(1);
    List<String> members =
        new ArrayList<>(
            List.of(
                "\"a\":1.5",
                "\"b\":1772600767",
                "\"ts\":2",
                "\"s\":\"x\"",
                "\"c\":true",
                "\"é\":\"z\""));
    int stored = 0;

    for (int run = 0; run < 600; run++) {
      List<String> changed = new ArrayList<>(members);
      int at = random.nextInt(changed.size());
      String name =
          random.nextBoolean()
              ? changed.get(at).split(":", 2)[0]
              : '"' + NAMES.get(random.nextInt(NAMES.size())) + '"';
      changed.set(at, name + ":" + VALUES.get(random.nextInt(VALUES.size())));
      for (List<String> shape : List.of(members, changed)) {
        SinkRecord record =
            seasoned.records.next(
                null, seasoned.records.convert("{" + String.join(",", shape) + "}"));
        Offline.Outcome outcome = seasoned.convert(record);
        if (shape.equals(changed)) {
          assertThat(text(outcome))
              .as("%s", shape)
              .isEqualTo(text(new Offline(config).convert(record)));
          stored += outcome.rows().size();
        }
      }
    }
    assertThat(stored).isBetween(50, 590);
  }

  /** A rejection's advice depends on whether its table exists yet. */
  private static Object text(Offline.Outcome outcome) {
    return outcome.rejection() == null ? outcome.rows() : outcome.rejection().kind();
  }
}
