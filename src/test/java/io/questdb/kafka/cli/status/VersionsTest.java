package io.questdb.kafka.cli.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.questdb.kafka.QuestDBSinkConnector;
import io.questdb.kafka.cli.client.ConnectApi;
import io.questdb.kafka.cli.term.Terminal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class VersionsTest {
  /** A worker before Kafka 4.1 has versions only in its list of plugins. */
  @ParameterizedTest
  @CsvSource({"1.0.0,,1.0.0", "1.0.0,1.0.0,1.0.0", "OURS,9.9.9,9.9.9", "OURS,,", "1.0.0,OURS,"})
  void aPluginOfAnotherVersionIsAWarningAndNoProblem(String listed, String running, String named)
      throws IOException {
    Status status = new Status(Terminal.silent().secrets);
    String version = running == null ? "" : ",'version':'" + running + "'";
    Map<String, String> replies =
        Map.of(
            "/connectors/c/status",
            "{'connector':{'state':'RUNNING'" + version + "},'tasks':[]}",
            "/connector-plugins",
            "[{'class':'Other','version':'7'},{'class':'%s','version':'%s'}]"
                .formatted(QuestDBSinkConnector.class.getName(), listed));
    HttpServer worker =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    replies.forEach(
        (path, reply) ->
            worker.createContext(
                path,
                exchange -> {
                  exchange.sendResponseHeaders(200, 0);
                  exchange
                      .getResponseBody()
                      .write(
                          reply
                              .replace('\'', '"')
                              .replace("OURS", status.commandLineVersion)
                              .getBytes(UTF_8));
                  exchange.close();
                }));
    worker.start();
    try {
      ConnectApi connect =
          CommandLine.populateCommand(
              new ConnectApi(), "--connect", "127.0.0.1:" + worker.getAddress().getPort());
      ConnectCheck.run(connect, "c", status);
    } finally {
      worker.stop(0);
    }

    assertThat(status.problems).isEmpty();
    assertThat(status.pluginVersions).hasSize(1);
    assertThat(status.warnings())
        .hasSize(named == null ? 0 : 1)
        .allMatch(warning -> warning.startsWith("The plugin is " + named));
  }
}
