package io.questdb.kafka.cli.status;

import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What is known of a connector at one moment. Several threads fill it, each its own part. */
final class Status {
  /** Its kind is permanent, and its remedy can be pasted. */
  record Problem(String kind, String detail, String remedy) {}

  record Task(int id, String state, String worker) {}

  /** The seconds are the age of the oldest record that is not committed. */
  record Lag(long records, long seconds, int partitions) {}

  /** The rows are those of each two minutes up to the newest. */
  record TableState(
      String table,
      String newestRow,
      List<Long> rows,
      long transactionsBehind,
      boolean suspended,
      int views,
      int invalidViews) {}

  final List<Problem> problems = new CopyOnWriteArrayList<>();
  final List<Task> tasks = new CopyOnWriteArrayList<>();
  final List<TableState> tables = new CopyOnWriteArrayList<>();
  final Map<String, Long> deadLetters = new ConcurrentSkipListMap<>();
  volatile String state = "unknown";
  volatile @Nullable Lag lag;
  volatile int otherTables;
  volatile String checkpoint = "unknown";

  void problem(String kind, String detail, String remedy) {
    problems.add(new Problem(kind, Text.oneLine(detail, 600), remedy));
  }

  static String ago(long seconds) {
    long unit = seconds < 120 ? 1 : seconds < 7200 ? 60 : seconds < 172_800 ? 3600 : 86_400;
    return seconds < 1 ? "0s" : Durations.format(Duration.ofSeconds(seconds / unit * unit));
  }
}
