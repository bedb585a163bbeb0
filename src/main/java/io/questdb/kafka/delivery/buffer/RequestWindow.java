package io.questdb.kafka.delivery.buffer;

import io.questdb.kafka.ilp.WriteResult;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How many of a batch's records the next request takes. It narrows when QuestDB or a proxy refuses
 * a request, and widens again. Tasks and commands both write by it.
 */
public final class RequestWindow {
  private static final int MIN_AFTER_BAD_ROW = 16;

  private int size = Integer.MAX_VALUE;

  /** A record that cannot be stored. */
  public record Refusal<R>(R record, String reason) {}

  public int size() {
    return size;
  }

  public void widen(int acceptedRecords) {
    size = (int) Math.min(Integer.MAX_VALUE, Math.max(size, 2L * acceptedRecords));
  }

  /**
   * Takes in the answer to a request that was not stored, and gives the record at fault, if any.
   *
   * @param records all that the request covered, in the batch's order
   * @param sent those that had rows, in the order of their lines
   */
  public <R> @Nullable Refusal<R> narrow(
      WriteResult answer, List<R> records, List<R> sent, ToIntFunction<R> rows) {
    if (answer instanceof WriteResult.RowRefused refused) {
      return endAt(recordAt(refused.line(), sent, rows), records, refused.reason());
    } else if (answer instanceof WriteResult.TooLarge tooLarge && sent.size() == 1) {
      return endAt(sent.get(0), records, tooLarge.reason());
    } else if (answer instanceof WriteResult.TooLarge) {
      size = Math.max(1, records.size() / 2);
    }
    return null;
  }

  /**
   * What is before a refused line is known to be good. Sending it alone keeps a batch with many bad
   * rows from being sent whole for each.
   */
  private <R> Refusal<R> endAt(R record, List<R> records, String reason) {
    size = Math.max(MIN_AFTER_BAD_ROW, records.indexOf(record) + 1);
    return new Refusal<>(record, "QuestDB refused the record's row: " + reason);
  }

  /** The record that a line belongs to. Lines count from 1. */
  public static <R> R recordAt(int line, List<R> sent, ToIntFunction<R> rows) {
    int lines = 0;
    for (R record : sent) {
      lines += rows.applyAsInt(record);
      if (lines >= line) {
        return record;
      }
    }
    throw new IllegalStateException("QuestDB refused line " + line + " of " + lines);
  }
}
