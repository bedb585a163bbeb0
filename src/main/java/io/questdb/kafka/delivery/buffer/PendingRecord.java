package io.questdb.kafka.delivery.buffer;

import io.questdb.kafka.ilp.EncodedRows;
import io.questdb.kafka.mapping.plan.TablePlan;
import io.questdb.kafka.value.Rejection;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record that the task answers for, until it is stored or dead-lettered. The task thread owns it.
 * The writer thread only reads its lines.
 */
public final class PendingRecord implements EncodedRows {
  private static final byte[] NO_LINES = {};

  /** This object, and its places in the lists that hold it. */
  private static final int OWN_BYTES = 104;

  /** As they were before any transform, which is what offsets are committed under. */
  public final TopicPartition partition;

  public final long offset;

  /** Counts the records in the order that they were polled. */
  public final long sequence;

  /** Kafka's, in milliseconds, or -1. */
  final long timestamp;

  public int rows;
  public int rescuedFields;

  /** The tables that its rows or its rejection rest on. */
  public List<TablePlan> tables = List.of();

  /** Its place in a batch: the latest time, in microseconds, of its partition's rows up to it. */
  long order;

  public @Nullable Rejection rejection;

  /** Its outcome is final, so it is not converted again with the rest of its batch. */
  public boolean decided;

  /** It will be read again, by this task or by the next owner of its partition. */
  public boolean abandoned;

  private @Nullable SinkRecord source;

  /** Measured when first asked for, which in a backlog most records never are. */
  private long sourceBytes = -1;

  private byte[] page = NO_LINES;
  private int start;
  private int length;

  public PendingRecord(SinkRecord source, TopicPartition partition, long sequence) {
    this.source = source;
    this.partition = partition;
    this.offset = source.originalKafkaOffset();
    this.sequence = sequence;
    this.timestamp = source.timestamp() == null ? -1 : source.timestamp();
  }

  public SinkRecord source() {
    return Objects.requireNonNull(source, "the record must be read again");
  }

  /** Frees most of its heap. To convert or dead-letter it then, the task must read it again. */
  void releaseSource() {
    source = null;
    sourceBytes = 0;
  }

  public boolean mustBeReadAgain() {
    return source == null && !abandoned && !decided;
  }

  void setLines(byte[] newPage, int newStart, int newLength) {
    page = newPage;
    start = newStart;
    length = newLength;
  }

  @Override
  public byte[] page() {
    return page;
  }

  @Override
  public int start() {
    return start;
  }

  @Override
  public int length() {
    return length;
  }

  /** The heap that it takes. */
  public long bytes() {
    if (sourceBytes < 0) {
      sourceBytes = RecordSize.heap(source());
    }
    return OWN_BYTES + sourceBytes + length;
  }

  boolean hasRowsToSend() {
    return rows > 0 && rejection == null && !decided && !abandoned;
  }

  public boolean isRejected() {
    return rejection != null && !abandoned;
  }

  @Override
  public String toString() {
    return "topic "
        + partition.topic()
        + ", partition "
        + partition.partition()
        + ", offset "
        + offset;
  }
}
