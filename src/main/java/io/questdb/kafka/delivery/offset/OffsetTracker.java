package io.questdb.kafka.delivery.offset;

import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The one owner of a partition's offset. A polled record holds the offset back until its ticket is
 * marked safe, so a record that the task forgets is read again and never lost.
 */
public final class OffsetTracker {
  private static final long NONE = Long.MAX_VALUE;

  public final TopicPartition partition;

  /** The ends of the list of tickets that are not safe, in the order of their polls. */
  private @Nullable Ticket oldest;

  private @Nullable Ticket newest;

  /** Until the poll after a seek, Connect still offers the offsets from before it. */
  private long rewindTo = NONE;

  private boolean seekIsDue;

  /** The first offset that the task met, and the one after the last. Negative until known. */
  private long first = -1;

  private long next = -1;

  /**
   * A polled record's hold on the offset. A record extends it, since a second long-lived object for
   * each would be copied in every garbage collection.
   */
  public static class Ticket {
    public final long offset;
    private final OffsetTracker tracker;
    private @Nullable Ticket before;
    private @Nullable Ticket after;
    private boolean safe;
    private boolean abandoned;

    public Ticket(OffsetTracker tracker, long offset) {
      this.tracker = tracker;
      this.offset = offset;
      tracker.add(this);
    }

    public OffsetTracker tracker() {
      return tracker;
    }

    /** The record is stored, is in the dead letter topic, or was skipped on purpose. */
    public void markSafe() {
      if (!safe && !abandoned) {
        safe = true;
        tracker.remove(this);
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

  private void add(Ticket ticket) {
    startAt(ticket.offset);
    next = ticket.offset + 1;
    ticket.before = newest;
    if (newest == null) {
      oldest = ticket;
    } else {
      newest.after = ticket;
    }
    newest = ticket;
  }

  private void remove(Ticket ticket) {
    if (ticket.before == null) {
      oldest = ticket.after;
    } else {
      ticket.before.after = ticket.after;
    }
    if (ticket.after == null) {
      newest = ticket.before;
    } else {
      ticket.after.before = ticket.before;
    }
    ticket.before = null;
    ticket.after = null;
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
    return Math.min(next, oldest == null ? NONE : oldest.offset);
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
    boolean any = false;
    for (Ticket ticket = oldest, following; ticket != null; ticket = following) {
      following = ticket.after;
      if (ticket.offset >= offset) {
        ticket.abandoned = true;
        remove(ticket);
        any = true;
      }
    }
    return any;
  }
}
