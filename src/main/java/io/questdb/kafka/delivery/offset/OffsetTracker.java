package io.questdb.kafka.delivery.offset;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;

/**
 * The one owner of a partition's offset. A polled record holds the offset back until its ticket is
 * marked safe, so a record that the task forgets is read again and never lost.
 */
public final class OffsetTracker {
  private static final long NONE = Long.MAX_VALUE;

  public final TopicPartition partition;

  /** The blocks with a ticket that is not safe, in the order of their polls. */
  private final Set<Block> holding = new LinkedHashSet<>();

  /** By offset, the tables that have all their rows of a record that is not safe yet. */
  private NavigableMap<Long, Set<String>> storedAhead = new TreeMap<>();

  private Block newest = new Block();

  /** Until the poll after a seek, Connect still offers the offsets from before it. */
  private long rewindTo = NONE;

  private boolean seekIsDue;

  /** The first offset that the task met, and the one after the last. Negative until known. */
  private long first = -1;

  private long next = -1;

  /** The last answer to Connect, or else the first offset. */
  private long committed = -1;

  private int restarts;

  /**
   * A polled record's hold on the offset. A record extends it, since a second long-lived object for
   * each would be copied in every garbage collection.
   */
  public static class Ticket {
    private final Block block;
    private final byte slot;

    public Ticket(OffsetTracker tracker, long offset) {
      slot = tracker.hold(offset);
      block = tracker.newest;
    }

    public OffsetTracker tracker() {
      return block.tracker();
    }

    public long offset() {
      return block.offsets[slot];
    }

    /** The record is stored, is in the dead letter topic, or was skipped on purpose. */
    public void markSafe() {
      block.release(1L << slot);
    }

    /** The keys of the tables that must not get its rows again, even if it is read again. */
    public Set<String> storedIn() {
      return block.stored.isEmpty() ? Set.of() : block.stored.getOrDefault(offset(), Set.of());
    }

    public void markStoredIn(Collection<String> tables) {
      block.stored.computeIfAbsent(offset(), absent -> new HashSet<>()).addAll(tables);
    }

    /** Whether the record will be read again, by this task or by its partition's next owner. */
    public boolean isAbandoned() {
      return (block.abandoned & (1L << slot)) != 0;
    }
  }

  /**
   * The state of 64 successive tickets, as a bit for each. A list of the tickets themselves would
   * be a chain that the garbage collector follows one link at a time.
   */
  private final class Block {
    final long[] offsets = new long[Long.SIZE];

    /** Not shared with the blocks from after a restart, whose offsets name other records. */
    final Map<Long, Set<String>> stored = storedAhead;

    byte issued;
    long held;
    long abandoned;

    OffsetTracker tracker() {
      return OffsetTracker.this;
    }

    void release(long tickets) {
      held &= ~tickets;
      if (held == 0) {
        holding.remove(this);
      }
    }

    long oldestHeld() {
      return offsets[Long.numberOfTrailingZeros(held)];
    }

    long heldFrom(long offset) {
      long tickets = 0;
      for (int slot = 0; slot < issued; slot++) {
        tickets |= offsets[slot] >= offset ? 1L << slot : 0;
      }
      return tickets & held;
    }
  }

  public OffsetTracker(TopicPartition partition) {
    this.partition = partition;
  }

  /** Returns the new ticket's slot in the newest block. */
  private byte hold(long offset) {
    if (offset < next) {
      restartAt(offset);
    }
    if (newest.issued == Long.SIZE) {
      newest = new Block();
    }
    if (newest.held == 0) {
      holding.add(newest);
    }
    newest.offsets[newest.issued] = offset;
    newest.held |= 1L << newest.issued;
    startAt(offset);
    next = offset + 1;
    return newest.issued++;
  }

  /** The offsets went back without a rewind: the topic was made again, or its log was cut. */
  private void restartAt(long offset) {
    restarts++;
    first = Math.min(first, offset);
    committed = Math.min(committed, offset);
    storedAhead = new TreeMap<>();
    newest = new Block();
  }

  /** How often the partition's offsets have started again. */
  public int restarts() {
    return restarts;
  }

  void offered(long offset) {
    // After a put that threw, Connect offers less than the task has seen, but not below the commit.
    if (offset < Math.min(next, committed)) {
      restartAt(offset);
    }
    startAt(offset);
    next = rewindTo == NONE ? offset : next;
  }

  public long committable(long offered) {
    offered(offered);
    committed = Math.min(offered, position());
    storedAhead.headMap(committed).clear();
    return committed;
  }

  long committed() {
    return committed;
  }

  public void startAt(long offset) {
    if (first < 0) {
      first = offset;
      next = offset;
      committed = offset;
    }
  }

  public long first() {
    return first;
  }

  /** Every record before this offset is safe. */
  public long position() {
    return holding.stream().mapToLong(Block::oldestHeld).reduce(next, Math::min);
  }

  /** No record from this offset on has been written. */
  public long end() {
    return storedAhead.isEmpty() ? next : Math.max(next, storedAhead.lastKey() + 1);
  }

  void forgetStoredFrom(long offset) {
    storedAhead.tailMap(offset).clear();
  }

  /** Gives up the records from this offset on, and has the consumer read them again. */
  void rewind(long offset) {
    rewindTo = Math.min(rewindTo, Math.min(offset, next));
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
    for (Block block : List.copyOf(holding)) {
      long tickets = block.heldFrom(offset);
      block.abandoned |= tickets;
      block.release(tickets);
      any |= tickets != 0;
    }
    return any;
  }
}
