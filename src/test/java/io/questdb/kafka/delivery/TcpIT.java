package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Logs;
import io.questdb.kafka.support.Servers;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECPoint;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TcpIT {
  private final String table = Servers.name("tcp");

  @Test
  void theServerCreatesTheTableAndTheLogWarns() throws Exception {
    QuestDbServer server = Servers.questdb();
    String client = "tcp::addr=127.0.0.1:" + server.tcpPort() + ";";
    try (Driver driver = Driver.start(table, client, "symbols", "mood")) {
      driver.add("{\"n\":1,\"x\":0.5,\"mood\":\"😀\"}").finish();
      eventually().until(() -> server.sql().count(table) == 1);
    }
    assertThat(server.sql().types(table)).containsEntry("n", "LONG").containsEntry("x", "DOUBLE");
    assertThat(server.sql().column("SELECT mood FROM " + table)).containsExactly("😀");
    assertThat(Logs.text()).containsOnlyOnce("delivery is not guaranteed");
  }

  @Test
  void hostWithATokenAuthenticatesAndABrokenConnectionRewinds() throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    KeyPair pair = generator.generateKeyPair();
    ECPoint point = ((ECPublicKey) pair.getPublic()).getW();
    Path folder = Child.folder(table);
    Files.writeString(
        Files.createDirectories(folder.resolve("data/conf")).resolve("auth.txt"),
        "ann ec-p-256-sha256 "
            + base64(point.getAffineX())
            + " "
            + base64(point.getAffineY())
            + "\n");
    Map<String, String> settings = Map.of("QDB_LINE_TCP_AUTH_DB_PATH", "conf/auth.txt");
    try (QuestDbServer server = QuestDbServer.launch(folder, Child.freePort(), settings).ready();
        Driver driver =
            new Driver(
                table,
                Map.of(
                    "host",
                    "127.0.0.1:" + server.tcpPort(),
                    "username",
                    "ann",
                    "token",
                    base64(((ECPrivateKey) pair.getPrivate()).getS()),
                    "allowed.lag",
                    "0"))) {
      QuestDb db = server.sql();
      db.sql(
          "CREATE TABLE "
              + table
              + " (ts TIMESTAMP, id LONG) TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP UPSERT"
              + " KEYS(ts)");
      driver.add(messages(0, 10)).finish();
      eventually().until(() -> db.count(table) == 10);

      server.restart();
      // The first write after the break still succeeds, and its rows vanish.
      int sent = 10;
      for (; db.count(table) == 10; sent++) {
        driver.add(messages(sent, sent + 1)).poll();
        Thread.sleep(50);
      }
      driver.finish();
      int all = sent;
      eventually().until(() -> db.count(table) == all);
      assertEachOnce(db, table, all);
    }
  }

  private static String base64(BigInteger number) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(number.toByteArray());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5})
  void aServerThatHangsUpOnEveryRowFailsTheTaskAfterMaxRetries(int retries) throws Exception {
    try (Driver driver = refused("max.retries", "" + retries, "retry.backoff.ms", "10")) {
      assertThatThrownBy(() -> driver.pollUntil(() -> driver.add("{\"id\":\"x\"}").commit() < 0))
          .hasMessageContaining("max.retries");
    }
  }

  @Test
  void aHangUpAfterTheLastRowIsNoticed() throws Exception {
    try (Driver driver = refused()) {
      driver.add("{\"id\":\"x\"}").pollUntil(() -> Logs.text().contains("closed the connection"));
      assertThat(Logs.text()).contains("http::");
    }
  }

  private Driver refused(String... options) throws Exception {
    QuestDbServer server = Servers.questdb();
    server
        .sql()
        .sql(
            "CREATE TABLE "
                + table
                + " (ts TIMESTAMP, id LONG) TIMESTAMP(ts) PARTITION BY DAY WAL");
    return Driver.start(table, "tcp::addr=127.0.0.1:" + server.tcpPort() + ";", options);
  }
}
