package io.questdb.kafka.mapping;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Servers;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same random lines go through the connector and straight to QuestDB. */
class LineProtocolIT {
  private static final int[] CHARACTERS = "aZ0 ,=\"\\'\t/#é東😀".codePoints().toArray();
  private static final List<String> BOOLEANS =
      List.of("t", "T", "true", "True", "TRUE", "f", "F", "false", "False", "FALSE");

  private Random random;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void bothStoreTheSameRows(long seed) throws Exception {
    random = new Random(seed);
    QuestDb db = Servers.questdb().sql();
    String table = Servers.name("lines");
    List<String> records =
        IntStream.range(0, 300)
            .mapToObj(
                i ->
                    IntStream.range(0, random.nextInt(1, 5))
                        .mapToObj(n -> line(table, 10 * i + n))
                        .collect(joining(random.nextBoolean() ? "\n" : "\r\n")))
            .toList();
    HttpRequest direct =
        HttpRequest.newBuilder(URI.create("http://" + db.address() + "/write"))
            .POST(HttpRequest.BodyPublishers.ofString(String.join("\n", records) + "\n"))
            .build();
    HttpResponse<String> reply =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .build()
            .send(direct, HttpResponse.BodyHandlers.ofString());
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(204);
    try (Driver driver =
        Driver.start(
            table,
            db.clientString(),
            "value.format",
            "influx",
            "table",
            "${measurement}_ours",
            "columns",
            "timestamp TIMESTAMP",
            "dedup.keys",
            "none")) {
      assertThat(driver.add(records).finish().deadLetters).isEmpty();
    }
    db.awaitApplied();
    assertThat(db.types(table + "_ours")).isEqualTo(db.types(table));
    assertThat(db.sql(table + "_ours"))
        .hasSizeGreaterThan(300)
        .containsExactlyElementsOf(db.sql(table));
  }

  private String line(String measurement, int second) {
    StringBuilder line = new StringBuilder(measurement);
    for (String tag : List.of("host", "with\\ space", "é")) {
      if (random.nextBoolean()) {
        // In a tag, QuestDB reads two backslashes as one. The connector keeps both, as InfluxDB
        // does.
        String value = text().replace("\\", "").replaceAll("[ ,=]", "\\\\$0");
        line.append(',').append(tag).append("=v").append(value);
      }
    }
    List<String> fields =
        new ArrayList<>(
            List.of(
                "short=" + random.nextInt(-99_999, 99_999) / 1000.0,
                "long=" + random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30)),
                "whole=" + random.nextInt(),
                "int\\=eger=" + (random.nextLong() >> random.nextInt(64)) + "i",
                "flag=" + BOOLEANS.get(random.nextInt(BOOLEANS.size())),
                "text=\"" + text().replaceAll("[\"\\\\]", "\\\\$0") + "\""));
    Collections.shuffle(fields, random);
    long nanos = (1_772_600_767L + second) * 1_000_000_000 + random.nextInt(1_000_000_000);
    return line
        + " "
        + String.join(",", fields.subList(0, random.nextInt(1, fields.size())))
        + " "
        + nanos;
  }

  private String text() {
    int[] text =
        random.ints(random.nextInt(8), 0, CHARACTERS.length).map(i -> CHARACTERS[i]).toArray();
    return new String(text, 0, text.length);
  }
}
