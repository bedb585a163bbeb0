package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Numbered.messages;
import static io.questdb.kafka.support.Servers.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Needs {@code prometheus} and {@code promtool} on the path. */
@Tag("prometheus")
class PrometheusIT {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "test rules src/test/prometheus/alerts-test.yml",
        "check config --syntax-only docker/prometheus.yml"
      })
  void promtoolAgrees(String arguments) throws Exception {
    Process promtool =
        new ProcessBuilder(("promtool " + arguments).split(" ", -1))
            .redirectErrorStream(true)
            .start();
    String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);

    assertThat(promtool.waitFor()).as(output).isZero();
  }

  @Test
  void eachPanelOfThePipelineDashboardHasData(@TempDir Path folder) throws Exception {
    try (Pipe pipe = new Pipe(1).withDeadLetters()) {
      pipe.submit()
          .send(messages(0, 10))
          .send(List.of("{\"id\":\"x\"}", "{oops"))
          .awaitCommitted(12);
      String address = "127.0.0.1:" + Child.freePort();
      Process prometheus =
          start(folder, address, URI.create(pipe.stack.metricsUrl()).getAuthority());
      try {
        for (String expression : Dashboard.read("pipeline.json").queries("expr")) {
          String query =
              expression.replace("$connector", pipe.name).replace("$__rate_interval", "1m");
          String url =
              "http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8);
          eventually()
              .alias(query)
              .ignoreException(UncheckedIOException.class)
              .until(
                  () ->
                      Http.send("GET", url, null)
                          .json()
                          .at("/data/result/0/value/1")
                          .asText()
                          .matches("[\\d.]+"));
        }
      } finally {
        prometheus.destroyForcibly().waitFor();
      }
    }
  }

  private static Process start(Path folder, String address, String worker) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("prometheus.yml"),
            "scrape_configs: [{job_name: connect, scrape_interval: 3s, static_configs: [{targets:"
                + " ['"
                + worker
                + "']}]}]");
    return new ProcessBuilder(
            "prometheus",
            "--config.file=" + config,
            "--storage.tsdb.path=" + folder.resolve("data"),
            "--web.listen-address=" + address)
        .redirectErrorStream(true)
        .redirectOutput(Child.folder("prometheus").resolve("output.log").toFile())
        .start();
  }
}
