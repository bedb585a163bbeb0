package io.questdb.kafka.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.schema.Names;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The view is held to the state of the source table that the changes were made from. */
class CurrentIT {
  /** Two values of each type. The names need quotes, or start like another. */
  private static final List<Cell> CELLS =
      List.of(
          new Cell("order", "VARCHAR", "'a'", "''"),
          new Cell("order_no", "LONG", "1", "2"),
          new Cell("Unit Price [$]", "DECIMAL(38,2)", "1.5m", "2.25m"),
          new Cell("site", "SYMBOL", "'x'", "'y'"),
          new Cell("levels", "DOUBLE[]", "ARRAY[1.0]", "ARRAY[2.0, 3.0]"),
          new Cell("ok", "BOOLEAN", "true", "false"),
          new Cell("site_null", "VARCHAR", "'n'", "'m'"),
          new Cell("small", "SHORT", "0", "7"),
          new Cell("hash", "LONG256", "0x01", "0x0123456789abcdef0123456789"),
          new Cell("seen", "TIMESTAMP_NS", "1", "2"),
          new Cell("tags_k", "STRING", "'p'", "'q'"));

  private record Cell(String column, String type, String one, String other) {}

  private final String table = Servers.name("changes");
  private QuestDb db;
  private Path config;

  @BeforeEach
  void connect() throws Exception {
    db = Servers.questdb().sql();
    config = Cli.configFile(Map.of("topics", table, "client.conf.string", db.clientString()));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theViewEqualsTheSourceTable(boolean hasOffsets) throws Exception {
    String columns =
        CELLS.stream()
            .map(cell -> Names.sql(cell.column) + " " + cell.type)
            .collect(joining(", ", "shop SYMBOL, id DOUBLE, ", ", ok_null BOOLEAN"));
    sql("CREATE TABLE $T_source (" + columns + ")");
    sql(
        "CREATE TABLE $T (ts TIMESTAMP, cdc_op SYMBOL, cdc_unchanged VARCHAR, "
            + (hasOffsets ? "kafka_offset" : "n")
            + " LONG, "
            + columns
            + ") TIMESTAMP(ts) PARTITION BY DAY WAL");
    Random random = new Random(32);
    Map<String, List<String>> source = new HashMap<>();
    List<String> changes = new ArrayList<>();
    for (int offset = 0; offset < 120; offset++) {
      String key = "'s" + random.nextInt(2) + "', " + random.nextInt(12);
      List<String> before = source.getOrDefault(key, Collections.nCopies(CELLS.size(), "NULL"));
      List<String> after = new ArrayList<>();
      List<String> sent = new ArrayList<>();
      List<String> unchanged = new ArrayList<>();
      for (Cell cell : CELLS) {
        int pick = random.nextInt(offset % 4 == 0 ? 3 : 5);
        sent.add(pick == 0 ? cell.one : pick == 1 ? cell.other : "NULL");
        after.add(pick < 3 ? sent.get(after.size()) : before.get(after.size()));
        if (pick >= 3) {
          unchanged.add(cell.column.replace("tags_k", "tags"));
        }
      }
      boolean deletes = random.nextInt(5) == 0;
      source.compute(key, (same, old) -> deletes ? null : after);
      changes.add(
          "(%s, '%s', %s, %s, %s)"
              .formatted(
                  offset / 30,
                  deletes ? "delete" : "update",
                  unchanged.isEmpty() ? "NULL" : "'" + String.join(",", unchanged) + "'",
                  offset,
                  row(key, sent)));
    }
    if (hasOffsets) {
      Collections.shuffle(changes, random);
    }
    sql("INSERT INTO $T VALUES " + String.join(",", changes));
    sql(
        "INSERT INTO $T_source VALUES "
            + source.entrySet().stream()
                .map(row -> "(" + row(row.getKey(), row.getValue()) + ")")
                .collect(joining(",")));

    assertThat(current("--by", "shop,ID", "--apply").json().get("applied").asBoolean()).isTrue();

    String select = "SELECT " + Names.sql(db.types(table + "_source").keySet()) + " FROM " + table;
    for (String filter :
        List.of("", " WHERE order_no = 1", " WHERE shop = 's1' AND id < 6", " WHERE NOT ok")) {
      assertThat(db.sql(select + "_current" + filter))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(db.sql(select + "_source" + filter));
    }
  }

  private static String row(String key, List<String> cells) {
    return key + ", " + String.join(", ", cells) + ", " + cells.get(5).equals("NULL");
  }

  @Test
  void aFilterOnTheViewFindsNoOlderRow() throws Exception {
    create("id LONG, qty LONG", "(1, 1, 5), (2, 1, 6), (1, 2, 5), (1, NULL, 7)");
    current("--by", "id", "--apply").json();
    assertThat(db.column("SELECT id FROM " + table + "_current WHERE qty = 5"))
        .containsExactly("2");
    assertThat(db.column("SELECT qty FROM " + table + "_current WHERE ts < 2"))
        .containsExactlyInAnyOrder("5", "7");
    assertThat(db.types(table)).containsOnlyKeys("ts", "id", "qty");
  }

  @Test
  void theViewIsReadyForTheFirstTombstoneAndUnchangedColumn() throws Exception {
    create("key VARCHAR, spec VARCHAR", "(1, 'a', 'long'), (1, 'b', 'x')");
    Cli printed = current("--by", "key", "--set", "tombstones=row");
    assertThat(printed.json().get("statements")).hasSize(3);
    assertRefused(
        current("--by", "spec", "--set", "tombstones=row", "--apply"), "deleted keys would stay");
    assertThat(db.has(table + "_current")).isFalse();
    assertThat(db.types(table)).hasSize(3);

    current("--by", "key", "--set", "tombstones=row", "--apply").json();
    sql(
        "INSERT INTO $T (ts, key, kafka_deleted, cdc_unchanged) VALUES (2, 'a', false, 'spec'), (2,"
            + " 'b', true, NULL)");
    assertThat(db.column("SELECT spec FROM " + table + "_current")).containsExactly("long");
  }

  @ParameterizedTest
  @CsvSource({
    "__deleted VARCHAR, true",
    "__deleted BOOLEAN, true",
    "__op SYMBOL, d",
    "op VARCHAR, d",
    "operationType SYMBOL, delete"
  })
  void otherProducersDeletesAreKnown(String column, String value) throws Exception {
    create(
        "id LONG, " + column,
        "(1, 1, NULL), (1, 2, NULL), (2, 2, "
            + (column.endsWith("BOOLEAN") ? value : "'" + value + "'")
            + ")");
    current("--by", "id", "--apply").json();
    assertThat(db.column("SELECT id FROM " + table + "_current")).containsExactly("1");
  }

  @Test
  void aKeyThatDeletesLackOrThatIsNoColumnIsRefused() throws Exception {
    create(
        "key VARCHAR, id LONG, kafka_deleted BOOLEAN", "(1, 'a', 1, false), (2, 'a', NULL, true)");
    assertRefused(current("--by", "id", "--apply"), "deleted keys would stay");
    assertRefused(current("--by", "di", "--apply"), "not one of: key, id");
    assertThat(db.has(table + "_current")).isFalse();
  }

  @Test
  void onlyItsOwnViewIsReplaced() throws Exception {
    create("id LONG", "(1, 1)");
    String own = current("--by", "id", "--apply").json().at("/statements/0").asText();
    sql("ALTER TABLE $T ADD COLUMN qty LONG");
    current("--by", "id", "--apply").json();
    assertThat(db.sql(table + "_current").get(0).has("qty")).isTrue();

    for (String users :
        List.of(
            own.replace("_age = 1", "_age <= 2"),
            "CREATE OR REPLACE VIEW $T_current AS (SELECT id FROM $T)")) {
      sql(users);
      assertRefused(current("--by", "id", "--apply"), "did not make it");
      assertThat(db.sql(table + "_current").get(0).has("qty")).isFalse();
    }
    sql("DROP VIEW $T_current");
    sql("CREATE TABLE $T_current (mine INT)");
    assertRefused(current("--by", "id", "--apply"), "did not make it");
    assertThat(db.types(table + "_current")).containsOnlyKeys("mine");
  }

  @Test
  void aTableOfAHundredColumnsFitsAndAWiderOneIsRefusedUntouched() throws Exception {
    for (int width : new int[] {300, 100}) {
      sql("DROP TABLE IF EXISTS $T");
      sql(
          "CREATE TABLE $T (ts TIMESTAMP, id LONG, cdc_op SYMBOL"
              + IntStream.range(0, width)
                  .mapToObj(i -> ", measurement_" + i + " INT")
                  .collect(joining())
              + ") TIMESTAMP(ts) PARTITION BY DAY WAL");
      Cli run = current("--by", "id", "--apply");
      assertThat(run.err().contains("too wide")).as(run.err()).isEqualTo(width == 300);
      assertThat(db.types(table).containsKey("cdc_unchanged")).isEqualTo(width == 100);
      assertThat(db.has(table + "_current")).isEqualTo(width == 100);
    }
  }

  @Test
  void aServerWithoutViewsGetsTheQuery() throws Exception {
    create("id LONG, qty LONG", "(1, 1, 5), (2, 1, 6)");
    try (Proxy old = new Proxy(db)) {
      old.rule =
          call -> {
            if (call.sql().startsWith("views()")) {
              call.refuseSql(400, "unknown function name");
            }
          };
      Cli run = current("--by", "id", "--apply", "--questdb", old.address());
      assertThat(run.status()).isOne();
      assertThat(db.column("SELECT qty FROM (" + run.json().at("/statements/0").asText() + ")"))
          .containsExactly("6");
    }
  }

  private static void assertRefused(Cli run, String cause) {
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
  }

  private Cli current(String... options) throws Exception {
    return Cli.run(
        Stream.concat(Stream.of("current", config, "--json"), Stream.of(options)).toArray());
  }

  private void create(String columns, String rows) {
    sql("CREATE TABLE $T (ts TIMESTAMP, " + columns + ") TIMESTAMP(ts) PARTITION BY DAY WAL");
    sql("INSERT INTO $T VALUES " + rows);
  }

  private void sql(String statement) {
    db.sql(statement.replace("$T", table));
    db.awaitApplied();
  }
}
