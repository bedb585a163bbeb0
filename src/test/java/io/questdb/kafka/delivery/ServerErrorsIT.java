package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Jmx;
import io.questdb.kafka.support.Logs;
import io.questdb.kafka.support.Submit;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which errors are waited out, and which fail the task. Enterprise's answers come from a proxy. */
@Timeout(60)
class ServerErrorsIT extends ProxiedTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CREATE | 400 | Could not create table, Access denied for ann [CREATE TABLE]",
        "CREATE | 400 | invalid column name [name=memory_block]",
        "CREATE | 403 | Access denied for ann [CREATE TABLE]",
        "tables() | 403 | Access denied for ann [HTTP]",
        "tables() | 301 | Moved",
        "tables() | 414 | URI too long"
      })
  void whatARetryCannotChangeFailsTheTaskInTheServersWords(String sql, int status, String error) {
    proxy.rule =
        call -> {
          if (call.sql().contains(sql)) {
            call.refuseSql(status, error);
          }
        };
    try (Driver driver = start().add(messages(0, 1))) {
      assertThatThrownBy(driver::finish).hasMessageContaining(error);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "403 | replica access is read-only",
        "403 | Write permission denied",
        "400 | Could not create table, Write permission denied",
        "400 | Could not create table, No space left [size=4096, fd=7]",
        "400 | [28] could not open read-write [file=t]"
      })
  void aPassingRefusalOfDdlIsWaitedOut(int status, String error) {
    proxy.rule =
        call -> {
          if (call.sql().startsWith("CREATE")) {
            call.refuseSql(status, error);
          }
        };
    try (Driver driver = start().add(messages(0, 1))) {
      driver.pollUntil(() -> Jmx.metric(table, "retries-total") > 15);
      assertThat(Logs.text()).contains(error);
      proxy.rule = call -> {};
      assertThat(driver.finish().deadLetters).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/exec", "/write"})
  void aPathThatIsMissingOnALiveServerFailsTheTask(String path) {
    proxy.rule = call -> call.status = call.path().equals(path) ? 404 : 0;
    try (Driver driver = start().add(messages(0, 1))) {
      assertThatThrownBy(driver::finish).hasMessageContaining("404");
    }
  }

  @Test
  void tlsKeysWithoutTlsAreRefused() {
    assertThat(Submit.mistakes(db.clientString() + "tls_verify=unsafe_off;"))
        .singleElement()
        .asString()
        .contains("https::");
  }

  @Test
  void aNewColumnOnAReadOnlyServerFailsOver() throws Exception {
    String create = "CREATE TABLE " + table + " (ts TIMESTAMP) TIMESTAMP(ts) PARTITION BY DAY WAL";
    Path folder = Child.folder(table);
    try (QuestDbServer first =
        QuestDbServer.launch(folder, Child.freePort(), QuestDbServer.SMALL_FILES).ready()) {
      first.sql().sql(create);
    }
    db.sql(create);
    Map<String, String> readOnly = Map.of("QDB_HTTP_SECURITY_READONLY", "true");
    try (QuestDbServer replica = QuestDbServer.launch(folder, Child.freePort(), readOnly).ready();
        Driver driver =
            Driver.start(table, replica.sql().clientString() + "addr=" + db.address())) {
      driver.add(messages(0, 10)).finish();
      assertEachOnce(db, table, 10);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {404, 200, 403})
  void arraysAndDecimalsNeedNoSettingsPage(int status) {
    proxy.rule = call -> call.status = call.path().equals("/settings") ? status : 0;
    try (Driver driver = start("columns", "px DECIMAL(5,2)")) {
      assertThat(driver.add("{\"v\":[1,2],\"px\":1.5}").finish().deadLetters).isEmpty();
      assertThat(db.types(table)).containsEntry("v", "DOUBLE[]");
    }
  }

  @Test
  void answersThatTheServerCutsShortAreReadToTheirEnd() throws Exception {
    try (QuestDbServer server =
            QuestDbServer.start(table, Map.of("QDB_HTTP_SECURITY_MAX_RESPONSE_ROWS", "2"));
        Driver driver =
            Driver.start(table, server.sql().clientString(), "unknown.fields", "ignore")) {
      server
          .sql()
          .sql(
              "CREATE TABLE "
                  + table
                  + " (ts TIMESTAMP, a INT, b INT, c INT, id INT) TIMESTAMP(ts) PARTITION BY DAY"
                  + " WAL");
      assertThat(driver.add(messages(0, 10)).finish().deadLetters).isEmpty();
      assertEachOnce(server.sql(), table, 10);
    }
  }
}
