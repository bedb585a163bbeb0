package io.questdb.kafka.delivery.offset;

import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.kafka.common.TopicPartition;

/**
 * The one owner of a partition's offset. A polled record holds the offset back until its ticket is
 * marked safe, so a record that the task forgets is read again and never lost.
 */
public final class OffsetTracker {
  private static final long NONE = Long.MAX_VALUE;

  public final TopicPartition partition;

  /** In the order of their polls, from the first that is not safe. */
  private final Deque<Ticket> tickets = new ArrayDeque<>();

  /** Until the poll after a seek, Connect still offers the offsets from before it. */
  private long rewindTo = NONE;

  private boolean seekIsDue;

  /** The first offset that the task met, and the one after the last. Negative until known. */
  private long first = -1;

  private long next = -1;

  /** A polled record's hold on the offset. */
  public final class Ticket {
    public final long offset;
    private boolean safe;
    private boolean abandoned;

    private Ticket(long offset) {
      this.offset = offset;
    }

    public OffsetTracker tracker() {
      return OffsetTracker.this;
    }

    /** The record is stored, is in the dead letter topic, or was skipped on purpose. */
    public void markSafe() {
      safe = true;
      while (!tickets.isEmpty() && tickets.element().safe) {
        tickets.remove();
      }
    }

    /** Whether the record will be read again, by this task or by its partition's next owner. */
    public boolean isAbandoned() {
      return abandoned;
    }
  }

  public OffsetTracker(TopicPartition partition) {
    this.partition = partition;
  }

  public Ticket track(long offset) {
    startAt(offset);
    next = offset + 1;
    Ticket ticket = new Ticket(offset);
    tickets.add(ticket);
    return ticket;
  }

  /** Connect's offer also counts the records that a transform dropped. */
  public long committable(long offered) {
    startAt(offered);
    next = rewindTo == NONE ? offered : next;
    return Math.min(offered, position());
  }

  public void startAt(long offset) {
    if (first < 0) {
      first = offset;
      next = offset;
    }
  }

  public long first() {
    return first;
  }

  /** Every record before this offset is safe. */
  public long position() {
    return Math.min(next, tickets.isEmpty() ? NONE : tickets.element().offset);
  }

  /** Gives up the records from this offset on, and has the consumer read them again. */
  public void rewind(long offset) {
    rewindTo = Math.min(rewindTo, offset);
    seekIsDue = true;
    next = Math.min(next, offset);
    abandonFrom(offset);
  }

  /** Whether records that arrive now will arrive again. */
  public boolean isSeekDue() {
    return seekIsDue;
  }

  long startSeek() {
    seekIsDue = false;
    return rewindTo;
  }

  void polled() {
    rewindTo = seekIsDue ? rewindTo : NONE;
  }

  /** Returns whether there was any such record. */
  boolean abandonFrom(long offset) {
    int before = tickets.size();
    for (Ticket ticket : tickets) {
      ticket.abandoned |= ticket.offset >= offset;
    }
    tickets.removeIf(Ticket::isAbandoned);
    return tickets.size() < before;
  }
}
