package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Logs;
import io.questdb.kafka.support.Submit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** QuestDB behind a context path, a prefix, or a proxy that passes only writes. */
class ReverseProxyIT extends ProxiedTest {
  @ParameterizedTest
  @ValueSource(strings = {"/db/one", "db/one/"})
  void aPrefixGoesBeforeEveryPath(String prefix) {
    proxy.prefix = "/db/one";
    assertThat(Submit.mistakes(proxy.clientString()))
        .singleElement()
        .asString()
        .contains("http.path");
    assertThat(Submit.mistakes(proxy.clientString(), "http.path", prefix)).isEmpty();

    try (Driver driver = start("http.path", prefix)) {
      driver.add(messages(0, 100)).finish();
    }

    assertEachOnce(db, table, 100);
    assertThat(db.dedupKeys(table)).isNotEmpty();
  }

  @Test
  void aContextPathIsGivenAsAUrlOrAPath() throws Exception {
    try (QuestDbServer server =
        QuestDbServer.start(table, Map.of("QDB_HTTP_CONTEXT_WEB_CONSOLE", "/x"))) {
      String address = server.sql().address().replace("/x", "");
      String client = "http::addr=" + address + ";";
      assertThat(Submit.mistakes(client)).singleElement().asString().contains("sql.url");
      int sent = 0;
      for (String url : List.of("http://" + address + "/x", "/x/", "/x/exec")) {
        assertThat(Submit.mistakes(client, "sql.url", url)).isEmpty();
        try (Driver driver = Driver.start(table, client, "sql.url", url, "dedup.keys", "id")) {
          driver.add(messages(sent, sent + 10)).finish();
        }
        sent += 10;
      }
      assertEachOnce(server.sql(), table, sent);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {403, 404})
  void aProxyThatPassesOnlyWritesNeedsNoSql(int status) {
    proxy.rule = call -> call.status = call.isWrite() ? 0 : status;
    assertThat(Submit.mistakes(proxy.clientString()))
        .singleElement()
        .asString()
        .contains("sql.url=none");
    assertThat(Submit.mistakes(proxy.clientString(), "sql.url", "none")).isEmpty();
    proxy.statements.clear();

    try (Driver driver = start("sql.url", "none")) {
      driver.add("{\"v\":1.5,\"a\":[1.5,2]}", "{\"v\":\"warm\"}", "{\"v\":2}").finish();
      assertThat(driver.deadLetters).containsOnlyKeys(1L);
    }

    db.awaitApplied();
    assertThat(db.sql("SELECT v, a FROM " + table))
        .map(Object::toString)
        .containsExactly("{\"v\":1.5,\"a\":[1.5,2]}", "{\"v\":2,\"a\":null}");
    assertThat(proxy.statements).isEmpty();
  }

  @Test
  void withoutSqlADroppedTableLosesNoLaterRow() {
    try (Driver driver = start("sql.url", "none")) {
      driver.add(messages(0, 10)).finish();
      run("DROP TABLE $T");
      driver.add(messages(0, 5)).finish();
    }

    assertEachOnce(db, table, 5);
  }

  @Test
  void withoutSqlTheCheckStillFindsWrongCredentials() {
    proxy.rule = call -> call.status = 401;

    assertThat(Submit.mistakes(proxy.clientString(), "sql.url", "none"))
        .singleElement()
        .asString()
        .contains("credentials");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a;b", "a;;b$$", "${HOME}", " spaced ", "tab\there", "пароль🔑", "x\n", "x\r\n"})
  void anyPasswordWorksAsItIs(String password) {
    String wanted = QuestDbServer.basic("ann:" + password.replaceFirst("\r?\n$", ""));
    proxy.rule =
        call ->
            call.status =
                wanted.equals(call.exchange.getRequestHeaders().getFirst("Authorization"))
                    ? 0
                    : 401;
    String[] login = {"auth.username", "ann\n", "auth.password", password};
    assertThat(Submit.mistakes(proxy.clientString(), login)).isEmpty();

    try (Driver driver = start(login)) {
      driver.add(messages(0, 3)).finish();
    }

    assertEachOnce(db, table, 3);
  }

  /** Each is a word, or part of one, in QuestDB's refusal of a row. */
  @ParameterizedTest
  @ValueSource(strings = {"400", "line", "status", "a"})
  void aShortSecretDoesNotChangeWhatAnAnswerMeans(String token) {
    try (Driver driver = start("sql.url", "none", "auth.token", token + "\n")) {
      driver.add("{\"v\":1.5}", "{\"v\":\"warm\"}").finish();

      assertThat(driver.deadLetters.get(1L)).contains("cast error");
    }
  }

  @Test
  void aWebSocketStringWritesOverHttpAndSaysWhatItIgnores() {
    int logStart = Logs.text().length();
    String client =
        "ws::addr=127.0.0.1:1,"
            + proxy.address()
            + ";sf_dir=/sf;auto_flush_bytes=8m;colour=red;token=abc;piece=x;";

    try (Driver driver = Driver.start(table, client, "qwp.max.inflight.rows", "5")) {
      driver.add(messages(0, 3)).finish();
    }

    assertEachOnce(db, table, 3);
    assertThat(Logs.text().substring(logStart))
        .containsOnlyOnce("written to over HTTP")
        .contains("\"colour\" is ignored", "of entry 6 is ignored")
        .doesNotContain("sf_dir", "piece");
  }
}
