package io.questdb.kafka.delivery.checkpoint;

import java.util.List;
import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;

/**
 * A row of the checkpoint table: how far a task had come, and the transactions that hold its rows.
 *
 * @param sequence counts a task's checkpoints from 1
 * @param writtenAt in milliseconds on the server's clock
 */
public record Checkpoint(
    long sequence, long writtenAt, List<Position> positions, List<Transaction> transactions) {
  private static final int SLOTS_PER_LEVEL = 4;

  /** Every record of the run before the offset is safe. */
  public record Position(TopicPartition partition, long offset, long run) {
    static Position parse(String text) {
      String[] parts = text.split(":", -1);
      return new Position(
          new TopicPartition(parts[0], Integer.parseInt(parts[1])),
          Long.parseLong(parts[2]),
          Long.parseLong(parts[3]));
    }

    @Override
    public String toString() {
      return partition.topic() + ":" + partition.partition() + ":" + offset + ":" + run;
    }
  }

  /**
   * The row that it replaces. Each level keeps checkpoints twice as far apart as the one below, so
   * a hundred rows reach back for years, and the last eight checkpoints are all there.
   */
  public int slot() {
    int level = Long.numberOfTrailingZeros(sequence);
    return level * SLOTS_PER_LEVEL + (int) ((sequence >> (level + 1)) % SLOTS_PER_LEVEL);
  }

  /**
   * The time until which all losses are repaired, or 0. A repair notes it in a row with no
   * positions.
   */
  public static long lastRepair(List<Checkpoint> all) {
    return all.stream()
        .filter(row -> row.positions.isEmpty())
        .mapToLong(Checkpoint::writtenAt)
        .max()
        .orElse(0);
  }

  OptionalLong offsetOf(TopicPartition partition, long run) {
    return positions.stream()
        .filter(at -> at.run == run && at.partition.equals(partition))
        .mapToLong(Position::offset)
        .findAny();
  }
}
