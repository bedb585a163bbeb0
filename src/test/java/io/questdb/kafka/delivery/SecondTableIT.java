package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Driver;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One table changes during a request that also has rows for a table without DEDUP. */
class SecondTableIT extends ProxiedTest {
  private static final String[] OPTIONS = {
    "table", "${topic}_${value.kind}", "split.field", "rows", "max.buffered.bytes", "1048576"
  };

  @BeforeEach
  void createTables() {
    String columns = " (ts TIMESTAMP, id LONG, kind VARCHAR) TIMESTAMP(ts) PARTITION BY DAY WAL";
    run("CREATE TABLE $T_plain" + columns);
    run("CREATE TABLE $T_keyed" + columns + " DEDUP UPSERT KEYS(ts, id)");
  }

  /** Of many records the task keeps only the rows, and so must read them from Kafka again. */
  @ParameterizedTest
  @CsvSource({"5, false", "5, true", "240, false", "240, true"})
  void noRowOfTheOtherTableIsDoubled(int count, boolean recordsSpanBoth) {
    try (Driver driver = start(OPTIONS)) {
      driver.add(messages(0, 1, recordsSpanBoth)).finish();
      beforeNextWrite("DROP TABLE $T_keyed");
      driver.add(messages(1, count, recordsSpanBoth)).finish();

      assertEachOnce(db, table + "_plain", count);
      assertEachOnce(db, table + "_keyed", count - 1);
    }
  }

  @Test
  void anAlterDuringARequestHasTheRowsSentAgainThoughOthersWriteToo() {
    try (Driver driver = start(OPTIONS)) {
      driver.add(messages(0, 1, true)).finish();
      run("INSERT INTO $T_keyed (ts, id) VALUES (0::TIMESTAMP, -1)");
      beforeNextWrite("INSERT INTO $T_keyed (ts, id) VALUES (0::TIMESTAMP, -2)");
      driver.add(messages(1, 2, true)).finish();
      assertThat(proxy.writes).as("requests with no ALTER").hasValue(2);

      beforeNextWrite("ALTER TABLE $T_keyed ADD COLUMN other LONG");
      driver.add(messages(2, 3, true)).finish();

      assertThat(proxy.writes).hasValue(4);
      assertEachOnce(db, table + "_plain", 3);
      assertEachOnce(db, table + "_keyed", 5);
    }
  }

  private static List<String> messages(int from, int to, boolean spanBoth) {
    String keyed = "{\"kind\":\"keyed\",\"id\":%1$d}";
    String plain = "{\"kind\":\"plain\",\"id\":%1$d}";
    List<String> rows = spanBoth ? List.of(keyed + "," + plain) : List.of(keyed, plain);
    return IntStream.range(from, to)
        .boxed()
        .flatMap(id -> rows.stream().map(row -> ("{\"rows\":[" + row + "]}").formatted(id)))
        .toList();
  }
}
