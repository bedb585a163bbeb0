package io.questdb.kafka.delivery.buffer;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.ilp.RowEncoder;
import io.questdb.kafka.mapping.Conversion;
import io.questdb.kafka.mapping.RecordConverter;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.time.TaskClock;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The records that are not on their way yet: those that are converted, and those that wait. Up to
 * 40% of the limit is in flight, 40% fills the next batch, and 20% holds rows that wait for slower
 * partitions. The task thread owns it.
 */
public final class RecordBuffer {
  /** After it has had to read records again, the task keeps each one for this long. */
  private static final long KEEP_SOURCES = SECONDS.toNanos(30);

  private static final int MAX_LOOKUPS = 100;

  private final DeliveryConfig config;
  private final BufferLimit limit;
  private final TaskClock clock;
  private final Predicate<PendingRecord> stopsTheTask;
  private final RowEncoder lines;

  private final RecordConverter converter;
  private final ConversionTime time;
  private final Linger linger;
  private final RowPages pages = new RowPages();
  private final WaitingRecords waiting = new WaitingRecords();
  private final TimeOrder converted;
  private long releasesFrom;

  /** The tables that the first waiting record needs to have read. */
  private Set<String> unreadTables = Set.of();

  /** The schema that the first waiting record lacked when it was last tried. */
  private @Nullable SchemaId missingSchema;

  /** What the first waiting record's rows took, if they had to be dropped for want of room. */
  private int postponedBytes;

  /** A rejected record with nowhere to go. All that came before it is sent, and nothing after. */
  private @Nullable PendingRecord last;

  public RecordBuffer(
      SinkConfig sink,
      RowEncoder lines,
      BufferLimit limit,
      TaskClock clock,
      Predicate<PendingRecord> stopsTheTask) {
    this.lines = lines;

    this.limit = limit;
    this.clock = clock;
    this.stopsTheTask = stopsTheTask;
    config = sink.delivery();
    time = new ConversionTime(sink.fields(), clock);
    converter =
        new RecordConverter(
            sink,
            lines,
            () -> limit.bytes() / 8,
            time::lastReading,
            new Warnings(LoggerFactory.getLogger(RecordConverter.class)::warn));
    linger = new Linger(config, clock);
    converted = new TimeOrder(sink.routing().template(), limit.bytes() / 1024);
    releasesFrom = clock.nanoTime();
  }

  public void add(PendingRecord record) {
    waiting.add(record);
  }

  /** Starts one of Connect's calls, each of which converts only so long. */
  public void allowConverting() {
    time.renew();
  }

  /** Converts waiting records, until there is no room beside those in flight or one is stuck. */
  public void convert(long bytesInFlight) {
    long now = time.start();
    if (converted.isEmpty()) {
      linger.restart(now);
    }
    long max = limit.bytes();
    if (bytesInFlight + converted.bytes() <= max) {
      limit.repay();
    }
    long room = Math.min(max - bytesInFlight, max * 3 / 5);
    // In a backlog only the rows are kept, and not Connect's records, so that a batch holds more.
    long releasesAbove = now - releasesFrom >= 0 ? max / 32 - bytesInFlight : Long.MAX_VALUE;
    missingSchema = null;
    while (!waiting.isEmpty()
        && !isBlocked()
        && converted.bytes() < room
        && converted.rows() < config.maxBatchRows()
        && !time.isUp()) {
      PendingRecord record = waiting.remove();
      long free = max - bytesInFlight - converted.bytes();
      if (!record.isAbandoned() && !convert(record, free, converted.bytes() > releasesAbove)) {
        waiting.putBack(record);
      } else {
        postponedBytes = 0;
      }
      time.spentOn(record);
    }
  }

  private boolean convert(PendingRecord record, long free, boolean releases) {
    long micros = Long.MIN_VALUE;
    if (record.needsConverting()) {
      Conversion result = isTooLarge(record) ? tooLarge(record) : convertIfRoom(record, free);
      if (result instanceof Conversion.NeedsTables needs) {
        unreadTables = needs.names();
        return false;
      } else if (result instanceof Conversion.NeedsSchema needs) {
        missingSchema = needs.id();
        return false;
      } else if (result instanceof Conversion.Postponed) {
        time.end();
        return false;
      } else if (result instanceof Conversion.Rows rows) {
        pages.keep(lines, record);
        record.converted(rows, lines.omittedRows());
        lines.clear();
        micros = rows.micros();
      } else if (result instanceof Conversion.Rejected rejected) {
        record.rows = 0;
        lines.clear();
        record.tables = rejected.tables();
        record.reject(rejected.reason());
      }
    }
    if (record.isRejected() && stopsTheTask.test(record)) {
      last = record;
    } else {
      if (releases && !record.isRejected()) {
        record.releaseSource();
      }
      converted.add(record, micros);
    }
    linger.note(record);
    return true;
  }

  private Conversion convertIfRoom(PendingRecord record, long free) {
    if (!hasRoom(postponedBytes, free)) {
      return new Conversion.Postponed();
    }
    lines.omit(record.storedIn());
    Conversion result = converter.convert(record.source());
    if (result instanceof Conversion.Rows && !hasRoom(lines.size(), free)) {
      postponedBytes = lines.size();
      lines.clear();
      return new Conversion.Postponed();
    }
    return result;
  }

  private boolean hasRoom(int bytes, long free) {
    return bytes <= ParseLimits.LARGE || bytes <= free || limit.overdraw();
  }

  private boolean isTooLarge(PendingRecord record) {
    return !record.isSmall && RecordSize.inKafka(record.source()) > config.maxBufferedBytes();
  }

  private Conversion tooLarge(PendingRecord record) {
    String reason =
        "The record takes about %s bytes, more than the %s of max.buffered.bytes."
            .formatted(RecordSize.inKafka(record.source()), config.maxBufferedBytes());
    return new Conversion.Rejected(Rejection.Cause.LIMIT_EXCEEDED.because(reason), List.of());
  }

  private boolean isBlocked() {
    return !unreadTables.isEmpty()
        || missingSchema != null
        || (last != null && !last.isAbandoned());
  }

  public boolean needsTables() {
    return !unreadTables.isEmpty();
  }

  /** The unread tables of all waiting records, so that one request reads them together. */
  public List<String> tablesToRead(int maxTables) {
    Map<String, String> names = new LinkedHashMap<>();
    Consumer<String> add = name -> names.putIfAbsent(Names.key(name), name);
    unreadTables.forEach(add);
    lookAhead(
        () -> names.size() < maxTables, source -> converter.unreadTables(source).forEach(add));
    return List.copyOf(names.values());
  }

  /** Takes in readings of tables for which no rows are held. */
  public void learn(List<Table> tables) {
    converter.learn(tables);
    unreadTables = Set.of();
  }

  public boolean needsSchemas() {
    return missingSchema != null;
  }

  /** The missing schemas of the waiting records, so that one request looks them up together. */
  public Set<SchemaId> schemasToLookUp() {
    Set<SchemaId> ids = new LinkedHashSet<>();
    Stream.ofNullable(missingSchema).forEach(ids::add);
    lookAhead(
        () -> ids.size() < MAX_LOOKUPS,
        source -> converter.missingSchema(source).ifPresent(ids::add));
    return ids;
  }

  /** Visits the records that are yet to be converted, for as long as there is time. */
  private void lookAhead(BooleanSupplier wantsMore, Consumer<SinkRecord> visitor) {
    time.start();
    for (PendingRecord record : waiting.stream().toList()) {
      if (!time.isUp()
          && wantsMore.getAsBoolean()
          && record.needsConverting()
          && !isTooLarge(record)) {
        visitor.accept(record.source());
        time.spentOn(record);
      }
    }
  }

  public void learn(Map<SchemaId, RegisteredSchema> schemas) {
    converter.learn(schemas);
  }

  /**
   * Takes back a batch, with all that was converted after it, to convert them again. False if some
   * of those records have been released, and so must be read from Kafka first.
   */
  public boolean takeBack(Batch batch) {
    List<PendingRecord> records = new ArrayList<>(batch.unsettled());
    records.addAll(converted.takeAll());
    if (last != null && !records.contains(last)) {
      records.add(last);
    }
    last = null;
    unreadTables = Set.of();
    postponedBytes = 0;
    converter.forgetChanges();
    records.sort(Comparator.comparingLong((PendingRecord record) -> record.sequence).reversed());
    records.forEach(waiting::putBack);
    return records.stream().noneMatch(PendingRecord::mustBeReadAgain);
  }

  public void keepSources() {
    releasesFrom = clock.nanoTime() + KEEP_SOURCES;
  }

  /** The next batch, if one is due. */
  public @Nullable Batch take(boolean urgent) {
    if (last != null && !last.isAbandoned()) {
      List<PendingRecord> records = converted.takeAll();
      records.add(last);
      return new Batch(records);
    } else if (converted.isEmpty()) {
      return null;
    }
    long max = limit.bytes();
    boolean full = converted.bytes() >= max * 3 / 5 || converted.rows() >= config.maxBatchRows();
    // Rows that are ready should not wait for a registry that may be slow.
    boolean all = urgent || needsSchemas() || linger.isOver(clock.nanoTime(), max / 32);
    if (!all && converted.readyBytes() >= (full ? max / 5 : max * 2 / 5)) {
      if (converted.keepsPace()) {
        linger.renew(clock.nanoTime());
      }
      return new Batch(converted.takeReady());
    }
    return all || full ? new Batch(converted.takeAll()) : null;
  }

  public boolean isCatchingUp() {
    return linger.isCatchingUp();
  }

  /** The partitions that should wait for the others to reach their time. */
  public Set<TopicPartition> partitionsAhead() {
    return linger.isCatchingUp() ? converted.partitionsAhead(limit.bytes() / 5) : Set.of();
  }

  /** Nanoseconds until a batch may be due, or a negative number for never. */
  public long timeUntilDue() {
    if (!waiting.isEmpty() || (last != null && !last.isAbandoned())) {
      return 0;
    }
    return converted.isEmpty() ? -1 : linger.remaining(clock.nanoTime());
  }

  public boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  /** Zero without records. The remembered fields count against the limit too. */
  public long bytes() {
    long records = waiting.bytes() + converted.bytes();
    return records == 0 ? 0 : records + converter.cacheBytes();
  }

  public Stream<PendingRecord> held() {
    return Stream.of(converted.held(), Stream.ofNullable(last), waiting.stream())
        .flatMap(records -> records);
  }

  /** Whether records wait only because converting them is slow. More would just pile up. */
  public boolean isOutOfTime() {
    return !waiting.isEmpty() && time.isUp();
  }
}
