package io.questdb.kafka.delivery.offset;

import java.util.stream.Stream;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Each reason to read records again, and the seeks that follow. */
public final class Rewinds {
  private static final Logger LOG = LoggerFactory.getLogger(Rewinds.class);

  private final Offsets offsets;

  public Rewinds(Offsets offsets) {
    this.offsets = offsets;
  }

  /** For records that must be converted again. Rows that are stored already stay so. */
  public void toRecords(Stream<? extends OffsetTracker.Ticket> records) {
    records.forEach(
        record -> {
          if (!record.isAbandoned()) {
            record.tracker().rewind(record.offset());
          }
        });
  }

  /** QuestDB has lost rows from this offset on, so nothing after it counts as stored. */
  public void afterLoss(OffsetTracker tracker, long offset) {
    tracker.forgetStoredFrom(offset);
    tracker.rewind(offset);
  }

  /** For a transport that cannot say which rows arrived. */
  public void toLastCommit() {
    for (OffsetTracker tracker : offsets.all()) {
      if (tracker.committed() >= 0 && tracker.committed() < tracker.end()) {
        tracker.rewind(tracker.committed());
      }
    }
  }

  public boolean isSeekDue() {
    return offsets.all().stream().anyMatch(OffsetTracker::isSeekDue);
  }

  /** Only from put: in a rebalance, Connect would seek partitions that it no longer has. */
  public void seek(SinkTaskContext context) {
    for (OffsetTracker tracker : offsets.all()) {
      if (tracker.isSeekDue()) {
        long offset = tracker.startSeek();
        LOG.debug("Rewinding {} to {}", tracker.partition, offset);
        context.offset(tracker.partition, offset);
        // After a seek, Connect takes its offsets for committed, and would skip committing them.
        context.requestCommit();
      }
    }
  }

  /** A poll has followed the seeks so far. */
  public void polled() {
    offsets.all().forEach(OffsetTracker::polled);
  }
}
