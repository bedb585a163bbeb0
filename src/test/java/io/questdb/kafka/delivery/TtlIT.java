package io.questdb.kafka.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Jmx;
import io.questdb.kafka.support.Logs;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TtlIT extends ProxiedTest {
  /** QuestDB 9.3 stands in for an older server, which lacks the setting. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRowFromTheFutureIsRejectedWhereItWouldEraseTheTable(boolean followsClock) throws Exception {
    proxy.rule =
        call -> {
          if (!followsClock && call.sql().contains("SHOW PARAMETERS")) {
            call.status = 200;
            call.answer = "{\"columns\":[],\"dataset\":[],\"count\":0}";
          }
        };
    run(
        "CREATE TABLE $T (ts TIMESTAMP, id INT, site SYMBOL) TIMESTAMP(ts) PARTITION BY DAY TTL 30"
            + " DAYS WAL DEDUP UPSERT KEYS(ts, id, site)");
    try (Driver driver = start("ttl", "7 DAYS", "columns", "id LONG")) {
      for (int days : new int[] {0, 3650, -40}) {
        driver.add("{\"id\":1,\"ts\":\"" + Instant.now().plus(Duration.ofDays(days)) + "\"}");
      }
      driver.finish();

      assertThat(driver.deadLetters.values())
          .hasSize(followsClock ? 0 : 1)
          .allMatch(reason -> reason.contains("timestamp.max.ahead"));
      assertThat(Jmx.metric(table, "rows-expired-total")).isOne();
      assertThat(Logs.text())
          .containsOnlyOnce("has the TTL 30 DAYS, though the option ttl says 7 DAYS")
          .containsOnlyOnce("as INT, though the config declares LONG")
          .containsOnlyOnce("no value for \"site\", a dedup key")
          .containsOnlyOnce("older than its table's TTL");
    }
  }
}
