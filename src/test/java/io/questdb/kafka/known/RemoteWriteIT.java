package io.questdb.kafka.known;

import static io.questdb.kafka.known.Rows.cells;
import static io.questdb.kafka.support.Wire.signed;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.CodedOutputStream;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.questdb.kafka.stack.Child;
import io.questdb.kafka.support.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Needs {@code prometheus} on the path. It scrapes this test, and writes the samples back to it.
 */
@Tag("prometheus")
class RemoteWriteIT {
  /** The default of Prometheus 3. */
  private static final int BATCH = 2000;

  private static final String CONFIG =
      """
      global: {scrape_interval: 1s}
      scrape_configs: [{job_name: shop, static_configs: [{targets: ['%1$s']}]}]
      remote_write:
        - url: http://%1$s/write
          send_native_histograms: true
          queue_config: {max_samples_per_send: %2$d, max_shards: 1}
          metadata_config: {send_interval: 1s}
      """;

  private final BlockingQueue<byte[]> requests = new LinkedBlockingQueue<>();

  @Test
  void eachSampleOfAFullBatchIsARow(@TempDir Path folder) throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/metrics", RemoteWriteIT::expose);
    server.createContext(
        "/write",
        exchange -> {
          requests.add(exchange.getRequestBody().readAllBytes());
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    server.start();
    Process prometheus = start(folder, server.getAddress().getPort());
    List<List<ObjectNode>> batches = new ArrayList<>();
    try {
      // A request with only metadata gives no row.
      while (batches.stream().noneMatch(List::isEmpty)
          || batches.stream().mapToInt(List::size).sum() < 3 * BATCH) {
        byte[] request = requests.poll(2, TimeUnit.MINUTES);
        assertThat(request).as("a request from Prometheus").isNotNull();
        batches.add(Rows.of(request, "protobuf", "prometheus", "value.compression", "snappy"));
      }
    } finally {
      prometheus.destroyForcibly().waitFor();
      server.stop(0);
    }

    assertThat(batches).extracting(List::size).contains(BATCH);
    Map<String, List<ObjectNode>> byName =
        batches.stream().flatMap(List::stream).collect(groupingBy(row -> row.get("name").asText()));
    assertThat(Set.copyOf(cells(byName.get("stock"), "job label_name value")))
        .isEqualTo(
            IntStream.range(0, BATCH).mapToObj(i -> "shop " + i + " " + i + ".0").collect(toSet()));
    assertThat(cells(byName.get("wait"), "value count bounds counts"))
        .containsOnly(
            "20.5 7.0 [-2.0,-1.0,-0.25,0.25,1.0,2.0,8.0,16.0]"
                + " [0.0,1.0,0.0,2.0,0.0,3.0,0.0,1.0,0.0]");
  }

  private static Process start(Path folder, int port) throws IOException {
    return new ProcessBuilder(
            "prometheus",
            "--config.file="
                + Files.writeString(
                    folder.resolve("prometheus.yml"), CONFIG.formatted("127.0.0.1:" + port, BATCH)),
            "--enable-feature=native-histograms",
            "--storage.tsdb.path=" + folder.resolve("data"),
            "--web.listen-address=127.0.0.1:" + Child.freePort())
        .redirectErrorStream(true)
        .redirectOutput(Child.folder("remote-write").resolve("output.log").toFile())
        .start();
  }

  /** Only the exposition in Protobuf has native histograms. */
  private static void expose(HttpExchange exchange) throws IOException {
    exchange
        .getResponseHeaders()
        .add(
            "Content-Type",
            "application/vnd.google.protobuf; proto=io.prometheus.client.MetricFamily;"
                + " encoding=delimited");
    exchange.sendResponseHeaders(200, 0);
    try (OutputStream body = exchange.getResponseBody()) {
      CodedOutputStream out = CodedOutputStream.newInstance(body);
      out.writeByteArrayNoTag(Wire.of(1, "wait", 3, 4, 4, Wire.of(7, histogram())));
      List<Object> gauges = new ArrayList<>(List.of(1, "stock", 3, 1));
      for (int i = 0; i < BATCH; i++) {
        gauges.addAll(
            List.of(4, Wire.of(1, Wire.of(1, "name", 2, "" + i), 2, Wire.of(1, (double) i))));
      }
      out.writeByteArrayNoTag(Wire.of(gauges.toArray()));
      out.flush();
    }
  }

  /** One in [-2, -1), two near zero, three in (1, 2] and one in (8, 16]. */
  private static byte[] histogram() {
    byte[] second = Wire.of(1, signed(1), 2, 1);
    return Wire.of(
        1,
        7,
        2,
        20.5,
        6,
        0.25,
        7,
        2,
        9,
        second,
        10,
        signed(1),
        12,
        second,
        12,
        Wire.of(1, signed(2), 2, 1),
        13,
        signed(3),
        13,
        signed(-2));
  }
}
