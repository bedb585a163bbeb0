package io.questdb.kafka.write;

import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.row.Conversion;
import io.questdb.kafka.row.Lines;
import io.questdb.kafka.row.RecordConverter;
import io.questdb.kafka.row.Rejection;
import io.questdb.kafka.row.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The records that are not on their way yet: a batch being filled, and those that wait for it. */
final class Backlog {
  private final DeliveryConfig config;
  private final RecordConverter converter;
  private final Deque<Entry> waiting = new ArrayDeque<>();
  private long waitingBytes;
  private Batch open = new Batch(new Lines());

  /** What the first waiting record needs from QuestDB before it can be converted. */
  private @Nullable Conversion need;

  Backlog(SinkConfig sink) {
    config = sink.delivery();
    converter = new RecordConverter(sink);
  }

  void add(Entry entry) {
    waiting.add(entry);
    waitingBytes += entry.heap;
  }

  /** Moves waiting records into the open batch, until it is full or one needs a table. */
  void convert(long now) {
    if (open.isEmpty()) {
      open.startAt(now);
    }
    Consumer<Table> reliedOn = open::reliesOn;
    while (need == null && !waiting.isEmpty() && !isFull()) {
      Entry entry = waiting.element();
      if (!entry.abandoned) {
        convert(entry, reliedOn);
      }
      if (need == null) {
        waitingBytes -= waiting.remove().heap;
      }
    }
  }

  private void convert(Entry entry, Consumer<Table> reliedOn) {
    entry.start = open.lines.size();
    Conversion result =
        entry.payload > config.maxBufferedBytes()
            ? tooLarge(entry)
            : converter.convert(entry.record, open.lines, reliedOn);
    entry.end = open.lines.size();
    entry.rows = result instanceof Conversion.Rows rows ? rows.count() : 0;
    entry.rejection = result instanceof Conversion.Rejected rejected ? rejected.reason() : null;
    if (result instanceof Conversion.Rows || entry.rejection != null) {
      open.add(entry);
    } else {
      need = result;
    }
  }

  private Conversion tooLarge(Entry entry) {
    return new Conversion.Rejected(
        new Rejection(
            "The record takes about "
                + entry.payload
                + " bytes, more than the "
                + config.maxBufferedBytes()
                + " of max.buffered.bytes."));
  }

  /** Takes in new readings of tables. The first waiting record gets another try. */
  void learn(List<Table> tables) {
    tables.forEach(converter::learn);
    need = null;
  }

  /** Takes back a batch that was made for outdated tables, with all that was converted after it. */
  void redo(Batch outdated) {
    for (List<Entry> entries : List.of(open.unsettled(), outdated.unsettled())) {
      for (int i = entries.size() - 1; i >= 0; i--) {
        waiting.addFirst(entries.get(i));
        waitingBytes += entries.get(i).heap;
      }
    }
    open = new Batch(open.lines);
  }

  /** Hands over the open batch, and starts the next in the given buffer. */
  Batch seal(Lines buffer) {
    Batch sealed = open;
    open = new Batch(buffer);
    return sealed;
  }

  /** Two batches share the memory, so that one fills while the other is sent. */
  boolean isFull() {
    return open.bytes() >= config.maxBufferedBytes() * 2L / 5
        || open.rows() >= config.maxBatchRows();
  }

  Batch open() {
    return open;
  }

  @Nullable Conversion need() {
    return need;
  }

  boolean isStuck() {
    return !waiting.isEmpty();
  }

  long bytes() {
    return waitingBytes + open.bytes();
  }

  Stream<Entry> held() {
    return Stream.concat(open.unsettled().stream(), waiting.stream());
  }
}
