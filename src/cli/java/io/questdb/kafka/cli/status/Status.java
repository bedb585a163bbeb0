package io.questdb.kafka.cli.status;

import io.questdb.kafka.QuestDBSinkConnector;
import io.questdb.kafka.cli.term.Secrets;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What is known of a connector at one moment. Several threads fill it, each its own part. */
final class Status {
  /** Its kind is permanent, and its remedy can be pasted. */
  record Problem(String kind, String detail, String remedy) {}

  record Task(int id, String state, String worker) {}

  /**
   * The records that the connector can read and has not committed.
   *
   * @param seconds the age of the oldest
   * @param exact false if they were too many to read, so that there may be fewer
   */
  record Lag(long records, long seconds, int partitions, boolean exact) {}

  /** The id is empty if Kafka does not tell it. */
  record OpenTransaction(
      String transactionalId,
      long producerId,
      String topic,
      int partition,
      long offset,
      long seconds) {
    String text() {
      return "A transaction of producer %s has been open for %s at offset %s of %s-%s"
          .formatted(
              transactionalId.isEmpty() ? producerId : Text.quote(transactionalId),
              ago(seconds),
              offset,
              topic,
              partition);
    }
  }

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
  final List<OpenTransaction> openTransactions = new CopyOnWriteArrayList<>();
  final Map<String, Long> deadLetters = new ConcurrentSkipListMap<>();
  final Set<String> pluginVersions = new ConcurrentSkipListSet<>();
  final String commandLineVersion = new QuestDBSinkConnector().version();
  volatile String state = "unknown";
  volatile @Nullable Lag lag;
  volatile int otherTables;
  volatile String checkpoint = "unknown";
  private final Secrets secrets;

  Status(Secrets secrets) {
    this.secrets = secrets;
  }

  void problem(String kind, String detail, String remedy) {
    problems.add(new Problem(kind, Text.oneLine(secrets.hide(detail), 600), remedy));
  }

  /** What a user should know, though the connector may be well. */
  List<String> warnings() {
    return pluginVersions.stream().allMatch(commandLineVersion::equals)
        ? List.of()
        : List.of(
            ("The plugin is %s and this command line is %s, so they may map records differently."
                    + " Use the plugin's own command line, above all to verify, repair or replay.")
                .formatted(String.join(" and ", pluginVersions), commandLineVersion));
  }

  /** In seconds. */
  static long age(long millis) {
    return Math.max(0, System.currentTimeMillis() - millis) / 1000;
  }

  static String ago(long seconds) {
    long unit = seconds < 120 ? 1 : seconds < 7200 ? 60 : seconds < 172_800 ? 3600 : 86_400;
    return seconds < 1 ? "0s" : Durations.format(Duration.ofSeconds(seconds / unit * unit));
  }
}
