package io.questdb.kafka.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.catalog.SqlCatalog;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.checkpoint.Auditor;
import io.questdb.kafka.delivery.checkpoint.ConsumerGroup;
import io.questdb.kafka.ilp.IlpRowWriter;
import io.questdb.kafka.ilp.Transport;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.support.TaskContext;
import io.questdb.kafka.support.VirtualTime;
import io.questdb.kafka.time.TaskClock;
import java.time.Instant;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * One random schedule. It calls the task as a worker does, and checks that no offset passes an
 * unsafe record, the last write of a key wins, clean restarts double nothing, a stop takes under
 * five seconds, and the task finishes in bounded time once the faults end.
 */
final class Simulation {
  private static final int LENGTH = 120;
  private static final int STEPS = 80;
  private static final int ROUNDS = 5;
  private static final int KEYS = 5;
  private static final long FRESH = Instant.parse("2200-01-01T00:00:00Z").toEpochMilli();
  private static final List<TopicPartition> ALL =
      IntStream.range(0, 3).mapToObj(p -> new TopicPartition("in", p)).toList();

  private enum Kind {
    GOOD,
    NEW_COLUMN,
    MISFIT,
    POISON,
    TOMBSTONE,
    FILTERED
  }

  private final SinkConfig config;
  private final Random random;
  private final VirtualTime time = new VirtualTime();
  private final Faults faults;
  private final SimulatedQuestDb db;
  private final Set<Integer> deadLetters = new HashSet<>();
  private final List<Integer> lateWrites = new ArrayList<>();

  /** By id, which is the partition times its length, plus the offset. */
  private final List<Kind> kinds = new ArrayList<>();

  private final int[] committed = new int[ALL.size()];

  private final int[] position = new int[ALL.size()];

  /** The end of each partition so far. */
  private int produced = LENGTH / 2;

  /** How often the task has asked to read records again. */
  int rewinds;

  private final String[] metadata = {"", "", ""};
  private final Task[] tasks = new Task[2];

  /** The losses that the tasks read again for, and those that they could only report. */
  final List<TaskMetrics> metrics = new ArrayList<>();

  /** The task that the present step is about. */
  private int current;

  private TaskContext context;
  private SinkWriter task;

  /**
   * @param lastCommitted as Connect has it: the last commit, or with no metadata the place of an
   *     assignment or a seek. It offers each of these partitions, and commits this for any that the
   *     task leaves out
   */
  private record Task(
      TaskContext context,
      SinkWriter writer,
      Map<TopicPartition, OffsetAndMetadata> lastCommitted) {}

  /**
   * Until the next start, the producer refuses each dead letter at once, and Connect hides that.
   */
  private boolean refusesLetters;

  Simulation(SinkConfig config, long seed) {
    this.config = config;
    this.random = new Random(seed);
    faults = new Faults(random);
    db = new SimulatedQuestDb(time, faults, random.nextInt(4) == 0);
    int rarity = random.nextInt(6, 100);
    for (int id = 0; id < ALL.size() * LENGTH; id++) {
      int draw = random.nextInt(rarity);
      kinds.add(draw < Kind.values().length ? Kind.values()[draw] : Kind.GOOD);
    }
  }

  void run() {
    try {
      startAll();
      for (int step = 0; step < STEPS; step++) {
        pick(random.nextInt(4) == 0 ? 1 : 0);
        step();
      }
      for (int round = 0; round < ROUNDS && faults.harsh; round++) {
        workAndBeDamaged();
      }
      produced = LENGTH;
      faults.end();
      db.resumeAll();
      finish();
      if (!faults.harsh) {
        idleForAMinute();
      }
      time.pass(SECONDS.toNanos(60));
    } finally {
      time.crash();
    }
    for (int id : deadLetters) {
      assertThat(kinds.get(id)).as("dead letter %d", id).isIn(Kind.MISFIT, Kind.POISON);
    }
    assertThat(lateWrites).as("rows sent after their partition was taken away").isEmpty();
    // A key belongs to one partition and one of the two tables.
    Function<Integer, List<Integer>> key = id -> List.of(id / LENGTH, id % 2, id % KEYS);
    assertThat(db.held().stream().collect(toMap(key, id -> id, (earlier, later) -> later)))
        .as("the last write of each key")
        .isEqualTo(db.held().stream().collect(toMap(key, id -> id, Math::max)));
    if (total(task -> task.unrecoveredGaps) == 0) {
      Set<Integer> lost = new TreeSet<>(db.stored);
      db.held().forEach(lost::remove);
      assertThat(lost).as("rows that are neither back nor reported").isEmpty();
    }
    if (!mayRewind()) {
      assertThat(total(task -> task.recoveries)).as("rewinds with no loss").isZero();
      // Before the first checkpoint, dropping every table during an outage looks like an empty
      // server.
      assertThat(db.hasDropped() ? 0 : total(task -> task.unrecoveredGaps))
          .as("alarms with no loss")
          .isZero();
    }
    if (!faults.harsh) {
      assertThat(db.doubled).as("rows that were sent twice").isEmpty();
    }
  }

  /** A purged log, and a resumed one, may leave a task unable to rule out a loss. */
  private boolean mayRewind() {
    return db.losses > 0
        || faults.damage == Faults.Damage.BRANCHES_AND_PURGES
        || faults.damage == Faults.Damage.SKIPS;
  }

  long total(Function<TaskMetrics, LongAdder> counter) {
    return metrics.stream().map(counter).mapToLong(LongAdder::sum).sum();
  }

  private void pick(int number) {
    current = number;
    context = tasks[number].context;
    task = tasks[number].writer;
  }

  private void startAll() {
    Arrays.fill(tasks, null);
    for (current = tasks.length - 1; current >= 0; current--) {
      start();
    }
    pick(0);
  }

  private void step() {
    switch (random.nextInt(30)) {
      case 26 -> db.backUp();
      case 27 -> damage();
      case 28 -> {
        if (time.isIdle() && faults.harsh) {
          db.alterAll();
        }
      }
      case 0, 1, 2 -> commit(assigned(), true);
      case 3 -> revoke(some(assigned()));
      case 4 -> close(faults.harsh ? some(assigned()) : List.of());
      case 5, 6, 7 -> open(some(ALL));
      case 8 -> {
        revoke(assigned());
        open(some(ALL));
      }
      case 9 -> {
        if (faults.harsh) {
          time.crash();
          startAll();
        }
      }
      case 10 -> restart();
      case 29 -> stopDuringRevocation(some(assigned()));
      case 11, 12, 13 -> time.pass(MILLISECONDS.toNanos(faults.millis(true)));
      default -> poll();
    }
  }

  /** Random steps seldom get far between two faults, so here the tasks have time to. */
  private void workAndBeDamaged() {
    open(ALL);
    for (int turn = random.nextInt(40); turn > 0; turn--) {
      produced = Math.min(LENGTH, produced + random.nextInt(2));
      pick(random.nextInt(tasks.length));
      poll();
      time.pass(MILLISECONDS.toNanos(random.nextInt(600)));
      switch (random.nextInt(20)) {
        case 0, 1 -> db.backUp();
        case 2, 3, 4 -> commit(assigned(), true);
        case 5 -> restart();
        default -> {}
      }
    }
    damage();
  }

  private void damage() {
    switch (faults.damage) {
      case BRANCHES -> {
        if (random.nextInt(3) == 0) {
          db.losePower(random);
        } else {
          db.changeHistory(random);
        }
      }
      case BRANCHES_AND_PURGES -> db.changeHistory(random);
      case SKIPS -> {
        // A skip between a write and its confirmation leaves no trace at all.
        for (int number = 0; number < tasks.length; number++) {
          pick(number);
          commit(assigned(), false);
        }
        if (time.isIdle()) {
          db.suspendOrResume(random);
        }
      }
      default -> {}
    }
  }

  /** The stop is asked for just as a put or a periodic commit begins. */
  private void restart() {
    long asked = time.nanoTime();
    if (random.nextBoolean()) {
      commit(assigned(), true);
    }
    poll();
    revoke(assigned());
    assertThat(time.nanoTime() - asked).as("time to stop").isLessThan(SECONDS.toNanos(5));
    start();
  }

  /** A wakeup in the revocation's commit keeps Connect from forgetting the partitions. */
  private void stopDuringRevocation(List<TopicPartition> revoked) {
    List<TopicPartition> all = assigned();
    seek();
    if (commit(revoked, false)) {
      Map<TopicPartition, OffsetAndMetadata> remembered = Map.copyOf(lastCommitted());
      close(revoked);
      lastCommitted().putAll(remembered);
      revoke(all);
      start();
    } else {
      close(revoked);
    }
  }

  private Map<TopicPartition, OffsetAndMetadata> lastCommitted() {
    return tasks[current].lastCommitted;
  }

  /** Once the faults end, the polls that the task asks for must be enough to make all safe. */
  private void finish() {
    open(ALL);
    long deadline = time.nanoTime() + MINUTES.toNanos(5);
    // Long enough for each task to notice a loss that it has not met yet.
    for (long quietSince = time.nanoTime(); time.nanoTime() - quietSince < SECONDS.toNanos(16); ) {
      assertThat(time.nanoTime()).as("the task has stalled").isLessThan(deadline);
      long timeout = Long.MAX_VALUE;
      for (int number = 0; number < tasks.length; number++) {
        pick(number);
        poll();
        timeout = Math.min(timeout, context.takeTimeout());
      }
      if (IntStream.of(position).anyMatch(at -> at < LENGTH)
          || ALL.stream().anyMatch(partition -> firstUnsafe(partition, LENGTH) >= 0)) {
        quietSince = time.nanoTime();
        timeout =
            Arrays.stream(tasks).allMatch(t -> t.context.paused.isEmpty())
                ? Math.min(timeout, 20)
                : timeout;
      }
      time.pass(MILLISECONDS.toNanos(Math.max(1, timeout)));
    }
    for (int number = 0; number < tasks.length; number++) {
      pick(number);
      commit(assigned(), false);
    }
    assertThat(committed).containsOnly(LENGTH);
  }

  /** QuestDB logs each query. A task's table watch adds two a minute to these. */
  private void idleForAMinute() {
    long before = db.requests;
    for (int second = 0; second < 60; second++) {
      for (int number = 0; number < tasks.length; number++) {
        pick(number);
        poll();
      }
      time.pass(SECONDS.toNanos(1));
    }
    assertThat(db.requests - before)
        .as("requests of idle tasks")
        .isLessThanOrEqualTo(13L * tasks.length);
  }

  private void start() {
    tasks[current] = null;
    TaskContext own = new TaskContext(this::report);
    Transport transport =
        db.connect(
            id -> {
              if (!own.assigned.contains(ALL.get(id / LENGTH))) {
                lateWrites.add(id);
              }
            });
    WriterThread writer =
        new WriterThread() {
          @Override
          public <T> Future<T> start(Callable<T> request) {
            return time.start(request);
          }

          @Override
          public TaskClock clock() {
            return time;
          }
        };
    QuestDbWriter questdb =
        new QuestDbWriter(new SqlCatalog(db, time, new LongAdder(), new LongAdder()), transport);
    TaskMetrics counts = new TaskMetrics("simulation", "0", time);
    metrics.add(counts);
    ConsumerGroup group =
        new ConsumerGroup() {
          @Override
          public Map<TopicPartition, OffsetAndMetadata> committed(Set<TopicPartition> partitions) {
            if (faults.harsh && faults.oneIn(3)) {
              throw new TimeoutException("the coordinator is loading");
            }
            return partitions.stream()
                .collect(
                    toMap(
                        p -> p,
                        p ->
                            new OffsetAndMetadata(
                                committed[p.partition()], metadata[p.partition()])));
          }

          @Override
          public long logStart(TopicPartition partition) {
            return 0;
          }
        };
    Auditor auditor = new Auditor(db, questdb::failOver, db.checkpoints(current), time);
    refusesLetters = false;
    tasks[current] =
        new Task(
            own,
            new SinkWriter(
                config,
                own,
                config.delivery()::maxBufferedBytes,
                new IlpRowWriter(),
                questdb,
                writer,
                auditor,
                group,
                counts),
            new HashMap<>());
    pick(current);
    open(current == 0 || !faults.oneIn(2) ? ALL : some(ALL));
  }

  /** Connect seeks before it polls or rebalances. */
  private void seek() {
    rewinds += context.seeks.size();
    context.seeks.forEach(
        (partition, offset) -> {
          position[partition.partition()] = Math.toIntExact(offset);
          lastCommitted().put(partition, new OffsetAndMetadata(offset));
        });
    context.seeks.clear();
  }

  private void poll() {
    seek();
    List<SinkRecord> records = new ArrayList<>();
    int[] next = position.clone();
    for (TopicPartition partition : some(assigned())) {
      int p = partition.partition();
      for (int n = random.nextInt(12); n > 0 && next[p] < produced; n--) {
        if (!context.paused.contains(partition)
            && kinds.get(p * LENGTH + next[p]++) != Kind.FILTERED) {
          records.add(record(p, next[p] - 1));
        }
      }
    }
    try {
      inTime(() -> withErrors(() -> task.put(records)));
      System.arraycopy(next, 0, position, 0, next.length);
    } catch (ConnectException | OutOfMemoryError failure) {
      assertThat(failure)
          .hasMessageFindingMatch(
              "credentials|dead letter queue did not take|not look like an outage|simulated");
      revoke(assigned());
      start();
    }
  }

  /** A transform has moved the record to another topic and partition. */
  private SinkRecord record(int partition, int offset) {
    int id = partition * LENGTH + offset;
    Map<String, Object> value =
        switch (kinds.get(id)) {
          case NEW_COLUMN -> Map.of("id", id, "c" + id % 7, 1);
          case MISFIT -> Map.of("id", "text");
          case POISON -> Map.of("id", id, "note", "poison");
          case TOMBSTONE -> null;
          default -> Map.of("id", id);
        };
    return new SinkRecord(
        "out" + id % 2,
        9,
        null,
        null,
        null,
        value == null ? null : fragile(value),
        offset,
        timestamp(offset),
        TimestampType.CREATE_TIME,
        new ConnectHeaders(),
        "in",
        partition,
        offset);
  }

  /** It is the row's time too. Mostly old and rising, as in a backlog, so that rows are held. */
  private long timestamp(int offset) {
    return random.nextInt(200) == 0 ? FRESH : 10L * offset + random.nextInt(30);
  }

  private Future<Void> report(SinkRecord record, Throwable reason) {
    int id =
        Math.toIntExact(record.originalKafkaOffset()) + record.originalKafkaPartition() * LENGTH;
    refusesLetters |= faults.harsh && faults.oneIn(60);
    if (refusesLetters) {
      return CompletableFuture.completedFuture(null);
    }
    return time.start(
        () -> {
          time.sleep(faults.millis(faults.harsh));
          if (faults.oneIn(40) && faults.harsh) {
            throw new IllegalStateException("the dead letter producer failed");
          }
          deadLetters.add(id);
          return null;
        });
  }

  /** Returns whether anything was sent to Kafka. */
  private boolean commit(List<TopicPartition> partitions, boolean isRoutine) {
    Map<TopicPartition, OffsetAndMetadata> offered = new HashMap<>();
    partitions.forEach(p -> offered.put(p, new OffsetAndMetadata(position[p.partition()])));
    Map<TopicPartition, OffsetAndMetadata> answer = new HashMap<>();
    try {
      withErrors(() -> answer.putAll(task.preCommit(offered, isRoutine)));
    } catch (OutOfMemoryError e) {
      // Connect goes back to the last commit, and carries on with the same task.
      partitions.forEach(p -> position[p.partition()] = (int) lastCommitted().get(p).offset());
    }
    assertThat(context.assigned).as("open partitions").containsAll(answer.keySet());
    if (lastCommitted().entrySet().containsAll(answer.entrySet())) {
      return false;
    }
    lastCommitted().putAll(answer);
    for (TopicPartition partition : partitions) {
      OffsetAndMetadata offset = lastCommitted().get(partition);
      int p = partition.partition();
      assertThat(offset.offset()).isBetween(mayRewind() ? 0L : committed[p], (long) position[p]);
      assertThat(offset.metadata().isEmpty() && !metadata[p].isEmpty())
          .as("the claim of %s is erased", partition)
          .isFalse();
      metadata[p] = offset.metadata();
      committed[p] = Math.toIntExact(offset.offset());
      requireSafe(partition, committed[p]);
    }
    return true;
  }

  private void requireSafe(TopicPartition partition, int end) {
    assertThat(firstUnsafe(partition, end))
        .as("an unsafe offset before %d of %s", end, partition)
        .isNegative();
  }

  private int firstUnsafe(TopicPartition partition, int end) {
    Set<Integer> stored = new HashSet<>(db.stored);
    for (int offset = 0; offset < end; offset++) {
      int id = partition.partition() * LENGTH + offset;
      boolean skipped = kinds.get(id) == Kind.TOMBSTONE || kinds.get(id) == Kind.FILTERED;
      if (!skipped && !stored.contains(id) && !deadLetters.contains(id)) {
        return offset;
      }
    }
    return -1;
  }

  private void revoke(List<TopicPartition> partitions) {
    commit(partitions, false);
    close(partitions);
  }

  private void close(List<TopicPartition> partitions) {
    seek();
    task.close(partitions);
    partitions.forEach(context.assigned::remove);
    partitions.forEach(context.paused::remove);
    partitions.forEach(lastCommitted()::remove);
  }

  private void open(List<TopicPartition> partitions) {
    List<TopicPartition> added =
        partitions.stream()
            .filter(
                p ->
                    Arrays.stream(tasks)
                        .noneMatch(t -> t != null && t.context.assigned.contains(p)))
            .filter(context.assigned::add)
            .toList();
    added.forEach(
        p -> {
          position[p.partition()] = committed[p.partition()];
          lastCommitted().put(p, new OffsetAndMetadata(committed[p.partition()]));
        });
    task.open(added);
  }

  private void withErrors(Runnable call) {
    time.onRead = () -> faults.maybeThrow(1500);
    try {
      call.run();
    } finally {
      time.onRead = () -> {};
    }
  }

  private Map<String, Object> fragile(Map<String, Object> value) {
    return new AbstractMap<>() {
      @Override
      public Set<Map.Entry<String, Object>> entrySet() {
        faults.maybeThrow(300);
        return value.entrySet();
      }
    };
  }

  private void inTime(Runnable call) {
    long start = time.nanoTime();
    call.run();
    assertThat(time.nanoTime() - start).isLessThanOrEqualTo(MILLISECONDS.toNanos(500));
  }

  private List<TopicPartition> assigned() {
    return ALL.stream().filter(context.assigned::contains).toList();
  }

  private List<TopicPartition> some(List<TopicPartition> partitions) {
    return partitions.stream().filter(partition -> random.nextInt(3) > 0).toList();
  }
}
