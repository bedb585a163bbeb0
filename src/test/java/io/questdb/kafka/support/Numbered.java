package io.questdb.kafka.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.QuestDb;
import java.util.List;
import java.util.stream.IntStream;

/** Messages that are told apart by a number, to count what arrives. */
public final class Numbered {
  private Numbered() {}

  public static List<String> messages(int from, int to) {
    return IntStream.range(from, to).mapToObj(id -> "{\"id\":" + id + "}").toList();
  }

  public static void assertEachOnce(QuestDb db, String table, long count) {
    db.awaitApplied();
    assertThat(db.count(table)).as("rows").isEqualTo(count);
    assertThat(db.column("SELECT count_distinct(id::LONG) FROM \"" + table + "\""))
        .as("distinct rows")
        .containsExactly(String.valueOf(count));
  }
}
