package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.stack.SelfSigned;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Logs;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import io.questdb.kafka.support.Submit;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecurityIT {
  private static SelfSigned tls;

  private final String table = Servers.name("secure");

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    tls = SelfSigned.in(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "keystore, token=t0ken;, Bearer t0ken",
    "keystore, username=ann;password=a;;b$$;, Basic YW5uOmE7YiQ=",
    "pem, token=t0ken;, Bearer t0ken",
    "any, token=t0ken;, Bearer t0ken"
  })
  void oneClientStringServesRowsAndSqlBehindTls(String roots, String login, String header)
      throws Exception {
    QuestDb db = Servers.questdb().sql();
    try (Proxy proxy = Proxy.withTls(db.address(), tls.server())) {
      proxy.rule =
          call ->
              call.status =
                  header.equals(call.exchange.getRequestHeaders().getFirst("Authorization"))
                      ? 0
                      : 401;
      String trust =
          switch (roots) {
            case "keystore" ->
                "tls_roots=" + tls.store() + ";tls_roots_password=" + SelfSigned.PASSWORD + ";";
            case "pem" -> "tls_roots=" + tls.pem() + ";";
            default -> "tls_verify=unsafe_off;";
          };
      String client = "https::addr=" + proxy.address() + ";" + trust + login;
      assertThat(Submit.mistakes(client)).isEmpty();
      try (Driver driver = Driver.start(table, client)) {
        driver.add(messages(0, 50_000)).finish();
      }
      assertEachOnce(db, table, 50_000);
      assertThat(db.dedupKeys(table)).isNotEmpty();
      assertThat(Logs.text()).doesNotContain("t0ken", "a;b", SelfSigned.PASSWORD);
    }
  }

  @Test
  void anUnknownCertificateIsRefused() throws Exception {
    try (Proxy proxy = Proxy.withTls(Servers.questdb().sql().address(), tls.server())) {
      assertThat(Submit.mistakes("https::addr=" + proxy.address() + ";"))
          .singleElement()
          .asString()
          .contains("certif");
    }
  }

  @Test
  void aWrongPasswordIsRefusedAndNeverShown() throws Exception {
    Map<String, String> login = Map.of("QDB_HTTP_USER", "ann", "QDB_HTTP_PASSWORD", "right-secret");
    try (QuestDbServer server = QuestDbServer.start(table, login)) {
      String client = server.sql().clientString() + "username=ann;password=";
      assertThat(Submit.mistakes(client + "wrong-secret;"))
          .singleElement()
          .asString()
          .contains("credentials")
          .doesNotContain("-secret");
      try (Driver driver = Driver.start(table, client + "wrong-secret;")) {
        String trace = Utils.stackTrace(catchThrowable(driver.add(messages(0, 1))::finish));
        assertThat(trace).contains("credentials").doesNotContain("-secret");
      }
      try (Driver driver = Driver.start(table, client + "right-secret;")) {
        driver.add(messages(0, 10)).finish();
      }
      assertEachOnce(server.sql(), table, 10);
      assertThat(Logs.text()).doesNotContain("-secret");
    }
  }
}
