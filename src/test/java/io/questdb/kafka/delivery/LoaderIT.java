package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.cli.pipeline.Loader;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.schema.UnavailableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The command line's writes, on the task's bad days. */
class LoaderIT extends ProxiedTest {
  private final List<Integer> refused = new ArrayList<>();
  private Loader<Integer> loader;
  private Pipeline pipeline;

  @BeforeEach
  void createTablesAndLoader() {
    String columns =
        " (ts TIMESTAMP, id LONG, kind VARCHAR, pad VARCHAR) TIMESTAMP(ts) PARTITION BY DAY WAL";
    run("CREATE TABLE $T_plain" + columns);
    run("CREATE TABLE $T_keyed" + columns + " DEDUP UPSERT KEYS(ts, id)");
    SinkConfig config =
        SinkConfig.of(
            Map.of(
                "client.conf.string",
                proxy.clientString(),
                "table",
                table + "_${value.kind}",
                "value.format",
                "json"));
    loader = new Loader<>(config, (id, reason) -> refused.add(id));
    pipeline = new Pipeline(config, null, loader.encoder, true);
  }

  @AfterEach
  void closeLoader() {
    loader.close();
  }

  @Test
  void aRequestThatIsTooLargeIsHalvedAndOnlyAnOversizedRecordIsRefused() {
    proxy.rule = call -> call.status = call.body.length() > 2000 ? 413 : 0;
    IntStream.range(0, 50).forEach(id -> add(id, 100, "plain"));
    add(-1, 3000, "plain");
    IntStream.range(50, 100).forEach(id -> add(id, 100, "plain"));
    loader.flush();

    assertThat(refused).containsExactly(-1);
    assertEachOnce(db, table + "_plain", 100);
  }

  @Test
  void anAlterHasRowsSentAgainOnlyWithDedup() {
    for (String kind : List.of("keyed", "plain")) {
      IntStream.range(0, 5).forEach(id -> add(id, 1, kind));
      beforeNextWrite("ALTER TABLE $T_" + kind + " ADD COLUMN other LONG");
      loader.flush();
      assertEachOnce(db, table + "_" + kind, 5);
    }
    assertThat(proxy.writes).hasValue(3);
  }

  @Test
  void aRequestThatMayHaveBeenStoredIsNeverSentAgain() {
    add(0, 1, "plain");
    proxy.rule = call -> call.status = call.isWrite() ? 504 : 0;

    assertThatThrownBy(loader::flush).isInstanceOf(UnavailableException.class);
    loader.flush();
    assertThat(proxy.writes).hasValue(1);
  }

  private void add(int id, int padding, String kind) {
    String message =
        "{\"kind\":\"%s\",\"id\":%d,\"pad\":\"%s\"}".formatted(kind, id, "x".repeat(padding));
    pipeline.convert(
        new SinkRecord("t", 0, null, null, null, message, 0, 1000L, TimestampType.CREATE_TIME));
    loader.add(id, 1, pipeline.lastChange(pipeline.lastTables().get(0).key()));
  }
}
