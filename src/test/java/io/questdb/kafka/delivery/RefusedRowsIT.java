package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.support.Driver;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The connector sends no row that it knows to be bad, so a proxy spoils marked rows on their way.
 * The answers are the real server's. The tables have no DEDUP, which would hide a second copy.
 */
class RefusedRowsIT extends ProxiedTest {
  private static final String MARKED = "{\"note\":\"spoil\"}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id=\"text\" 1t",
        "id=nonsense 1t",
        "id=1i -1t",
        "id=1i 253402300800000000t",
        "timestamp=1i 1t",
        "timestamp=-1t 1t",
        "fresh=1.5d 1t",
        "label=\"\u00c3(\" 1t",
        "id=\"errno: 24 [http-status=503]\" 1t"
      })
  void aRefusedRowGoesAloneWhateverTheStatus(String cells) {
    spoilWith(cells);
    try (Driver driver = start()) {
      driver.add(messages(0, 50)).add(MARKED).add(messages(50, 100)).finish();
      assertThat(driver.deadLetters).containsOnlyKeys(50L);
      assertThat(driver.deadLetters.get(50L)).startsWith("QuestDB refused");
      assertEachOnce(db, table, 100);
    }
  }

  @Test
  void eachBadRowCostsAFewRequests() {
    spoilWith("id=nonsense 1t");
    try (Driver driver = start()) {
      IntStream.range(0, 50).forEach(i -> driver.add(messages(i * 400, i * 400 + 400)).add(MARKED));
      assertThat(driver.finish().deadLetters).hasSize(50);
      assertThat(proxy.writes.get()).isLessThan(50 * 3 + 20);
      assertEachOnce(db, table, 20_000);
    }
  }

  @Test
  void oneRefusedRowRejectsItsWholeSplitMessage() {
    spoilWith("id=nonsense 1t");
    try (Driver driver = start("split.field", ".")) {
      driver.add("[{\"id\":0},{\"id\":1}]", "[{\"id\":9}," + MARKED + "]", "[{\"id\":2}]").finish();
      assertThat(driver.deadLetters).containsOnlyKeys(1L);
      assertEachOnce(db, table, 3);
    }
  }

  @Test
  void withoutADeadLetterQueueTheTaskStopsAtTheRow() {
    spoilWith("id=nonsense 1t");
    try (Driver driver = start("errors.tolerance", "none")) {
      driver.add(messages(0, 5)).add(MARKED).add(messages(5, 10));
      assertThatThrownBy(driver::finish).hasMessageContaining("offset 5");
      assertThat(driver.commit()).isEqualTo(5);
      assertEachOnce(db, table, 5);
    }
  }

  @Test
  void aProxysLimitOnRequestsCostsOnlyTheRecordThatIsOverIt() {
    proxy.rule = call -> call.status = call.body.length() > 5000 ? 413 : 0;
    try (Driver driver = start()) {
      driver.add(messages(0, 500)).add(note(6000)).add(messages(500, 1000)).finish();
      assertThat(driver.deadLetters).containsOnlyKeys(500L);
      assertEachOnce(db, table, 1000);
    }
  }

  @Test
  void aLineOverTheServersLimitGoesAlone() throws Exception {
    Map<String, String> small =
        Map.of("QDB_LINE_HTTP_MAX_RECV_BUFFER_SIZE", "128k", "QDB_HTTP_RECV_BUFFER_SIZE", "64k");
    try (QuestDbServer server = QuestDbServer.start(table, small);
        Driver driver =
            Driver.start(
                table,
                server.sql().clientString(),
                "dedup.keys",
                "none",
                "columns",
                "note VARCHAR")) {
      driver.add(messages(0, 5)).add(note(500_000)).add(messages(5, 10)).finish();
      assertThat(driver.deadLetters).containsOnlyKeys(5L);
      assertEachOnce(server.sql(), table, 10);
    }
  }

  private static String note(int length) {
    return "{\"note\":\"" + "x".repeat(length) + "\"}";
  }

  private void spoilWith(String cells) {
    proxy.rule = call -> call.body = call.body.replaceAll("note=\"spoil\" \\d+t", cells);
  }

  @Override
  Driver start(String... options) {
    String[] all = {"dedup.keys", "none", "columns", "id LONG, note VARCHAR, label SYMBOL"};
    return super.start(Stream.of(all, options).flatMap(Stream::of).toArray(String[]::new));
  }
}
