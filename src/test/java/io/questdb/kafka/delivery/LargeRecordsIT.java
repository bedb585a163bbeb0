package io.questdb.kafka.delivery;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Servers;
import io.questdb.kafka.support.SmallHeap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each record's rows are larger than its task's share of the heap. */
public class LargeRecordsIT {
  private static final int TASKS = 6;
  private static final int LINES = 130_000;

  @Test
  @Timeout(240)
  void severalTasksStoreThemInASmallHeap() throws Exception {
    QuestDb db = Servers.questdb().sql();
    String table = Servers.name("large");
    SmallHeap.run(LargeRecordsIT.class, db.clientString(), table);
    db.awaitApplied();
    assertThat(db.count(table)).isEqualTo(TASKS * LINES);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rowsThatFillSeveralPagesAreEachStoredOnce(boolean tcp) throws Exception {
    QuestDbServer server = Servers.questdb();
    String table = Servers.name("pages");
    String client =
        tcp ? "tcp::addr=127.0.0.1:" + server.tcpPort() + ";" : server.sql().clientString();
    try (Driver driver = Driver.start(table, client, "value.format", "influx", "table", table)) {
      int next = 0;
      for (int lines : new int[] {1, 20_000, 2, 5000, 1}) {
        driver.add(
            IntStream.range(next, next + lines)
                .mapToObj(i -> "m n=" + i + "i 1767225600")
                .collect(joining("\n")));
        next += lines;
      }
      driver.finish();
      Servers.eventually().until(() -> server.sql().count(table) == 25_004);
    }
    assertThat(server.sql().column("SELECT n FROM " + table + " ORDER BY n"))
        .isEqualTo(IntStream.range(0, 25_004).mapToObj(String::valueOf).toList());
  }

  public static void main(String[] args) {
    List<Driver> tasks =
        IntStream.range(0, TASKS)
            .mapToObj(
                task ->
                    Driver.start(
                            "topic" + task, args[0], "value.format", "influx", "table", args[1])
                        .add(lines(task)))
            .toList();
    // All convert before any is waited for, as they do when QuestDB is slower than they are.
    tasks.forEach(Driver::poll);
    tasks.stream()
        .map(task -> CompletableFuture.runAsync(task::finish, work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);
    System.exit(0);
  }

  private static String lines(int task) {
    return IntStream.range(task * LINES, (task + 1) * LINES)
        .mapToObj(
            i ->
                "cpu,host=h"
                    + i % 100
                    + ",dc=eu user=1.5,sys=2i "
                    + (1_767_225_600_000_000L + i) * 1000)
        .collect(joining("\n"));
  }
}
