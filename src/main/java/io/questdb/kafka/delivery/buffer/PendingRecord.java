package io.questdb.kafka.delivery.buffer;

import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.ilp.EncodedRows;
import io.questdb.kafka.ilp.RowEncoder;
import io.questdb.kafka.mapping.Conversion;
import io.questdb.kafka.mapping.plan.TablePlan;
import io.questdb.kafka.value.Rejection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record that the task answers for, until it is stored or dead-lettered. The task thread owns it.
 * The writer thread only reads its lines.
 */
public final class PendingRecord extends OffsetTracker.Ticket implements EncodedRows {
  private static final byte[] NO_LINES = {};

  /** This object, its ticket's slot, and its places in the lists that hold it. */
  private static final int OWN_BYTES = 112;

  /** A record up to this size fits any {@code max.buffered.bytes}, so it needs no check. */
  private static final int SMALL = 16 << 10;

  /** What the task has made of a record. */
  public enum State {
    UNCONVERTED,
    HAS_ROWS,
    SKIPPED,
    REJECTED,
    /** Its rows are in their tables, though others of its batch must be sent again. */
    STORED,
    /** Rejected with nowhere to go. The task fails once all that was polled before it is safe. */
    STOPS_THE_TASK
  }

  /** Counts the records in the order that they were polled. */
  public final long sequence;

  /** Kafka's, in milliseconds, or -1. */
  final long timestamp;

  /** By its size in Kafka. */
  final boolean isSmall;

  public int rows;
  public int rescuedFields;
  public int expiredRows;

  /** The tables that its rows or its rejection rest on. */
  public List<TablePlan> tables = List.of();

  /** Its place in a batch: the latest time, in microseconds, of its partition's rows up to it. */
  long order;

  private State state = State.UNCONVERTED;
  private @Nullable Rejection rejection;
  private @Nullable SinkRecord source;

  /** Measured when first asked for, which in a backlog most records never are. */
  private int sourceBytes = -1;

  /** Of all its lines. */
  int lineBytes;

  private List<byte[]> fullPages = List.of();
  private byte[] page = NO_LINES;
  private int start;
  private int length;

  /** Its partition and offset are those before any transform, which Connect commits. */
  public PendingRecord(SinkRecord source, OffsetTracker tracker, long sequence) {
    super(tracker, source.originalKafkaOffset());
    this.source = source;
    this.sequence = sequence;
    this.timestamp = source.timestamp() == null ? -1 : source.timestamp();
    this.isSmall = RecordSize.inKafka(source) <= SMALL;
  }

  public TopicPartition partition() {
    return tracker().partition;
  }

  /** False for a record that is abandoned, whatever was made of it. */
  public boolean is(State wanted) {
    return state == wanted && !isAbandoned();
  }

  /** Whether it is converted, or converted again, when its turn comes. */
  boolean needsConverting() {
    return state != State.STORED && state != State.STOPS_THE_TASK && !isAbandoned();
  }

  /** The omitted rows are those of the tables that it is stored in. */
  void converted(Conversion.Rows result, int omittedRows) {
    rows = result.count() - omittedRows;
    rescuedFields = result.rescuedFields();
    tables = result.tables();
    expiredRows = result.expiredRows();
    state = rows == 0 ? State.SKIPPED : State.HAS_ROWS;
    if (omittedRows > 0) {
      tables = tables.stream().filter(plan -> !storedIn().contains(key(plan))).toList();
      state = rows == 0 ? State.STORED : state;
    }
  }

  public void reject(Rejection reason) {
    rejection = reason;
    state = State.REJECTED;
  }

  public Rejection rejection() {
    return Objects.requireNonNull(rejection);
  }

  /**
   * Notes that its other tables have its rows. Returns whether its lines are now a mix of stored
   * and unstored ones, so that it must be converted again.
   */
  boolean markStoredExceptIn(Set<String> unsure) {
    List<String> stored =
        tables.stream().map(PendingRecord::key).filter(key -> !unsure.contains(key)).toList();
    if (stored.isEmpty() || isAbandoned()) {
      return false;
    }
    markStoredIn(stored);
    state = stored.size() == tables.size() ? State.STORED : state;
    return state != State.STORED;
  }

  private static String key(TablePlan plan) {
    return plan.change().table().key();
  }

  public void markStopsTheTask() {
    state = State.STOPS_THE_TASK;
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
    return source == null && needsConverting();
  }

  /** Takes the encoder's lines, whose last page has been copied to this place. */
  void setLines(RowEncoder lines, byte[] newPage, int newStart) {
    fullPages = lines.fullPages();
    lineBytes = lines.size();
    page = newPage;
    start = newStart;
    length = lines.length();
  }

  @Override
  public List<byte[]> fullPages() {
    return fullPages;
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
      sourceBytes = (int) Math.min(RecordSize.heap(source()), Integer.MAX_VALUE);
    }
    return (long) OWN_BYTES + sourceBytes + lineBytes;
  }

  public boolean hasRowsToSend() {
    return is(State.HAS_ROWS);
  }

  public boolean isRejected() {
    return is(State.REJECTED) || is(State.STOPS_THE_TASK);
  }

  @Override
  public String toString() {
    return "topic "
        + partition().topic()
        + ", partition "
        + partition().partition()
        + ", offset "
        + offset();
  }
}
