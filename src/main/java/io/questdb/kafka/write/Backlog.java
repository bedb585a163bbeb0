package io.questdb.kafka.write;

import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.row.Conversion;
import io.questdb.kafka.row.RecordConverter;
import io.questdb.kafka.row.Rejection;
import io.questdb.kafka.row.Table;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The records that are not on their way yet: those that are converted, and those that wait. */
final class Backlog {
  private final DeliveryConfig config;
  private final RecordConverter converter;
  private final Linger linger;
  private final Pages pages = new Pages();

  /** Memory goes by fifths: two for a batch that is sent, two for the next, one for its order. */
  private final long fifth;

  private final Deque<Entry> waiting = new ArrayDeque<>();
  private long waitingBytes;
  private final TimeOrder converted;

  /** The tables as the converted records assume them to be. */
  private final Set<Table> tables = Collections.newSetFromMap(new IdentityHashMap<>());

  /** What the first waiting record needs from QuestDB before it can be converted. */
  private @Nullable Conversion need;

  Backlog(SinkConfig sink) {
    config = sink.delivery();
    converter = new RecordConverter(sink);
    linger = new Linger(config);
    fifth = config.maxBufferedBytes() / 5;
    converted = new TimeOrder(config.maxBufferedBytes() / 256);
  }

  void add(Entry entry) {
    waiting.add(entry);
    waitingBytes += entry.heap;
  }

  /** Converts waiting records, until there is no room beside those on their way or one is stuck. */
  void convert(long now, long bytesOnTheirWay) {
    if (converted.isEmpty()) {
      linger.restart(now);
      tables.clear();
    }
    long room = config.maxBufferedBytes() - bytesOnTheirWay;
    Consumer<Table> reliedOn = this::reliesOn;
    while (need == null && !waiting.isEmpty() && !isFull() && converted.bytes() < room) {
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
    Conversion result =
        entry.payload > config.maxBufferedBytes()
            ? tooLarge(entry)
            : converter.convert(entry.record, reliedOn);
    Conversion.Rows rows = result instanceof Conversion.Rows made ? made : Conversion.Rows.NONE;
    pages.keep(rows, entry);
    entry.rejection = result instanceof Conversion.Rejected rejected ? rejected.reason() : null;
    if (result instanceof Conversion.Rows || entry.rejection != null) {
      converted.add(entry, rows.micros());
      linger.note(entry);
    } else {
      need = result;
    }
  }

  private void reliesOn(Table table) {
    // Adding it again would cost a write barrier for each record.
    if (!tables.contains(table)) {
      tables.add(table);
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
  void learn(List<Table> read) {
    read.forEach(converter::learn);
    need = null;
  }

  /** Takes back a batch that was made for outdated tables, with all that was converted after it. */
  void redo(Batch outdated) {
    for (List<Entry> entries : List.of(converted.takeAll(), outdated.unsettled())) {
      for (int i = entries.size() - 1; i >= 0; i--) {
        waiting.addFirst(entries.get(i));
        waitingBytes += entries.get(i).heap;
      }
    }
  }

  /** The next batch, if one is due. */
  @Nullable Batch take(long now, boolean urgent) {
    if (converted.isEmpty()) {
      return null;
    }
    // Rows go before their table changes, so that each batch knows one state of each table.
    boolean all = urgent || need instanceof Conversion.NeedsChange || linger.isOver(now);
    if (!all && converted.readyBytes() >= (isFull() ? fifth : 2 * fifth)) {
      return new Batch(converted.takeReady(), List.copyOf(tables));
    }
    return all || isFull() ? new Batch(converted.takeAll(), List.copyOf(tables)) : null;
  }

  /** The partitions that should wait for the others to reach their time. */
  Set<TopicPartition> leaders() {
    return linger.isCatchingUp() ? converted.leaders(fifth) : Set.of();
  }

  /** Nanoseconds until a batch may be due, or a negative number for never. */
  long timeUntilDue(long now) {
    return converted.isEmpty() ? -1 : linger.remaining(now);
  }

  private boolean isFull() {
    return converted.bytes() >= 3 * fifth || converted.rows() >= config.maxBatchRows();
  }

  @Nullable Conversion need() {
    return need;
  }

  boolean isStuck() {
    return !waiting.isEmpty();
  }

  long bytes() {
    return waitingBytes + converted.bytes();
  }

  Stream<Entry> held() {
    return Stream.concat(converted.held(), waiting.stream());
  }
}
