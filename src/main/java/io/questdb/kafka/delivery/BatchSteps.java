package io.questdb.kafka.delivery;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toSet;

import io.questdb.kafka.catalog.Catalog;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.DispatchState.Due;
import io.questdb.kafka.delivery.DispatchState.Failed;
import io.questdb.kafka.delivery.DispatchState.Idle;
import io.questdb.kafka.delivery.DispatchState.Phase;
import io.questdb.kafka.delivery.DispatchState.Running;
import io.questdb.kafka.delivery.buffer.Batch;
import io.questdb.kafka.delivery.buffer.PendingRecord;
import io.questdb.kafka.delivery.buffer.RecordBuffer;
import io.questdb.kafka.delivery.buffer.RequestWindow;
import io.questdb.kafka.delivery.buffer.WriteRequest;
import io.questdb.kafka.delivery.checkpoint.Auditor;
import io.questdb.kafka.delivery.checkpoint.CheckpointCoordinator;
import io.questdb.kafka.delivery.checkpoint.Transaction;
import io.questdb.kafka.delivery.deadletter.DeadLetters;
import io.questdb.kafka.delivery.offset.Rewinds;
import io.questdb.kafka.ilp.WriteResult;
import io.questdb.kafka.mapping.plan.TablePlan;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.registry.RegistryClient;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.text.LogThrottle;
import io.questdb.kafka.value.Rejection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way of a batch: check its tables, write, confirm, and settle. Each method gives the state
 * that follows. Only settling marks a record safe. The task thread owns this.
 */
final class BatchSteps {
  private static final Logger LOG = LoggerFactory.getLogger(BatchSteps.class);

  private final RecordBuffer buffer;
  private final QuestDbWriter questdb;
  private final RegistryClient registry;
  private final WriterThread writer;
  private final DeadLetters deadLetters;
  private final Retries retries;
  private final Rewinds rewinds;
  private final TcpRecovery tcp;
  private final CheckpointCoordinator checkpoints;
  private final TaskMetrics metrics;
  private final int maxTables;

  private final LogThrottle expiryLog = new LogThrottle(Duration.ofMinutes(10));

  BatchSteps(
      SinkConfig config,
      RecordBuffer buffer,
      QuestDbWriter questdb,
      WriterThread writer,
      DeadLetters deadLetters,
      Retries retries,
      Rewinds rewinds,
      TcpRecovery tcp,
      CheckpointCoordinator checkpoints,
      TaskMetrics metrics) {
    this.maxTables = config.routing().maxTables();

    this.registry = new RegistryClient(config.fields().payload().registry());
    this.buffer = buffer;
    this.questdb = questdb;
    this.writer = writer;
    this.deadLetters = deadLetters;
    this.retries = retries;
    this.rewinds = rewinds;
    this.tcp = tcp;
    this.checkpoints = checkpoints;
    this.metrics = metrics;
  }

  DispatchState first(boolean urgent) {
    if (!checkpoints.readClaims()) {
      return new Idle();
    }
    Supplier<Auditor.Reply> request = urgent ? null : checkpoints.dueRequest();
    if (request != null) {
      return ask(request);
    }
    Batch batch = buffer.take(urgent);
    if (batch != null) {
      return check(batch);
    } else if (buffer.needsTables()) {
      return readTables();
    } else if (buffer.needsSchemas()) {
      return lookUpSchemas();
    }
    return tcp.timeUntilProbe() == 0 ? probe() : new Idle();
  }

  /** What follows the last batch before a commit. */
  DispatchState beforeCommit() {
    Supplier<Auditor.Reply> request = checkpoints.requestBeforeCommit();
    return request == null ? new Idle() : ask(request);
  }

  /** Nanoseconds until {@link #first} may have work, or a negative number for never. */
  long timeUntilFirst() {
    long due = buffer.timeUntilDue();
    return LongStream.of(due, tcp.timeUntilProbe(), checkpoints.timeUntilRequest())
        .filter(time -> time >= 0)
        .min()
        .orElse(-1);
  }

  void outage() {
    checkpoints.outage();
  }

  private Due ask(Supplier<Auditor.Reply> request) {
    return new Due(
        Phase.CHECKPOINT,
        Batch.NONE,
        () ->
            run(
                ask(request),
                request::get,
                reply -> {
                  checkpoints.accept(reply);
                  return new Idle();
                }));
  }

  /** After an outage it starts afresh, so that checkpoints go on while the registry is away. */
  private Due lookUpSchemas() {
    return new Due(
        Phase.LOOK_UP_SCHEMAS,
        Batch.NONE,
        () -> {
          Set<SchemaId> ids = buffer.schemasToLookUp();
          return run(
              new Due(Phase.LOOK_UP_SCHEMAS, Batch.NONE, Idle::new),
              () -> registry.lookUp(ids),
              schemas -> {
                buffer.learn(schemas);
                retries.succeeded();
                return new Idle();
              });
        });
  }

  private Due readTables() {
    return new Due(
        Phase.READ_TABLES,
        Batch.NONE,
        () -> {
          List<String> names = buffer.tablesToRead(maxTables);
          return run(
              readTables(),
              () -> questdb.read(names),
              tables -> {
                buffer.learn(tables);
                retries.succeeded();
                return new Idle();
              });
        });
  }

  private Due check(Batch batch) {
    return new Due(
        Phase.CHECK_TABLES,
        batch,
        () -> {
          Map<TablePlan, QuestDbWriter.Assumption> assumed = new LinkedHashMap<>();
          batch
              .tables()
              .forEach(
                  (plan, rejects) ->
                      assumed.put(
                          plan,
                          new QuestDbWriter.Assumption(
                              plan.change(), plan.allowsOtherColumns(), rejects)));
          List<QuestDbWriter.Assumption> assumptions = List.copyOf(assumed.values());
          return run(
              check(batch),
              () -> questdb.prepare(assumptions),
              checked -> afterCheck(batch, assumed, checked));
        });
  }

  private DispatchState afterCheck(
      Batch batch,
      Map<TablePlan, QuestDbWriter.Assumption> assumed,
      QuestDbWriter.CheckedTables checked) {
    if (!checked.suitRows()) {
      retries.tablesChanged();
      DispatchState next = convertAgain(batch, "a table has changed");
      buffer.learn(checked.tables());
      return next;
    }
    Map<TablePlan, Table> tables = new LinkedHashMap<>();
    assumed.forEach(
        (plan, assumption) -> {
          Table now = checked.tables().get(tables.size());
          plan.made(assumption.change(), now.id());
          tables.put(plan, now);
        });
    return write(batch, tables);
  }

  private Due write(Batch batch, Map<TablePlan, Table> tables) {
    return new Due(
        Phase.WRITE,
        batch,
        () -> {
          WriteRequest request = batch.request(tables, deadLetters::stopsTheTask);
          if (request.sent.isEmpty()) {
            return settle(batch, request);
          }
          long start = writer.clock().nanoTime();
          return send(
              batch,
              request,
              check(batch),
              result -> {
                if (result instanceof WriteResult.Sent) {
                  tcp.sent();
                } else if (!(result instanceof WriteResult.Accepted)) {
                  return afterRefusal(batch, request, result);
                }
                return confirm(batch, request, tables, start);
              });
        });
  }

  private DispatchState afterRefusal(Batch batch, WriteRequest request, WriteResult result) {
    RequestWindow.Refusal<PendingRecord> refusal =
        batch.window.narrow(result, request.records, request.sent, record -> record.rows);
    if (refusal != null) {
      return refuse(batch, refusal.record(), refusal.reason());
    } else if (result instanceof WriteResult.RowBlamed blamed) {
      PendingRecord suspect =
          RequestWindow.recordAt(blamed.line(), request.sent, record -> record.rows);
      retries.failed(
          UnavailableException.unexplained(
              "the record at " + suspect + " gave " + blamed.reason()));
    } else if (result instanceof WriteResult.ConnectionBroken broken) {
      tcp.connectionBroke(broken.reason());
      retries.backOff();
    }
    return check(batch);
  }

  /** The next check shows whether it was the record's fault, or that of a table that changed. */
  private DispatchState refuse(Batch batch, PendingRecord record, String reason) {
    buffer.keepSources();
    if (record.mustBeReadAgain()) {
      return convertAgain(batch, "QuestDB refused a row");
    } else if (!record.isAbandoned()) {
      record.reject(Rejection.Cause.REFUSED_BY_SERVER.because(reason));
      if (record.tables.size() == 1) {
        record.rejection().inTable(record.tables.get(0).change().table().name());
      }
    }
    return check(batch);
  }

  private Due confirm(Batch batch, WriteRequest request, Map<TablePlan, Table> tables, long start) {
    return new Due(
        Phase.CONFIRM,
        batch,
        () ->
            run(
                confirm(batch, request, tables, start),
                () -> questdb.confirm(request.tables),
                found -> {
                  checkpoints.written(
                      request.sources, transactions(request, tables, found), found.logs(), start);
                  if (!found.unsure().isEmpty()) {
                    retries.tablesChanged();
                    return request.markStoredExceptIn(found.unsure())
                        ? convertAgain(batch, "some tables of a record have its rows")
                        : check(batch);
                  }
                  long nanos = writer.clock().nanoTime() - start;
                  LOG.debug(
                      "Wrote {} rows, {} bytes, to {} tables in {} ms",
                      request.rows,
                      request.bytes,
                      request.tables.size(),
                      NANOSECONDS.toMillis(nanos));
                  metrics.acknowledged(
                      request.rows, request.bytes, request.newestTimestamp, nanos, request.tables);
                  return settle(batch, request);
                }));
  }

  private static List<Transaction> transactions(
      WriteRequest request, Map<TablePlan, Table> tables, Catalog.Confirmation found) {
    List<Transaction> transactions = new ArrayList<>();
    Set<String> written = request.tables.stream().map(Table::key).collect(toSet());
    tables.forEach(
        (plan, table) -> {
          WalState log = found.logs().get(table.key());
          if (log != null && log.id() != Table.NO_ID && written.contains(table.key())) {
            transactions.add(
                Transaction.between(
                    found.logsBefore().get(table.key()),
                    log,
                    !table.dedupKeys().isEmpty() && plan.hasSteadyTimes()));
          }
        });
    return transactions;
  }

  private DispatchState settle(Batch batch, WriteRequest request) {
    retries.succeeded();
    for (PendingRecord record : request.records) {
      if (record.hasRowsToSend() || record.is(PendingRecord.State.STORED)) {
        count(record);
        record.markSafe();
      } else if (record.isRejected() && deadLetters.stopsTheTask(record)) {
        return stopAt(record, batch);
      } else if (record.isRejected()) {
        deadLetters.send(record);
      } else if (record.is(PendingRecord.State.SKIPPED)) {
        metrics.skipped.increment();
        record.markSafe();
      }
      batch.settleNext();
    }
    batch.window.widen(request.records.size());
    return batch.isEmpty() ? new Idle() : check(batch);
  }

  private void count(PendingRecord record) {
    if (record.rescuedFields > 0) {
      metrics.rescued.add(record.rescuedFields);
    }
    if (record.expiredRows > 0) {
      metrics.expired.add(record.expiredRows);
      if (expiryLog.allows(writer.clock().nanoTime())) {
        LOG.warn(
            "The record at {} has a row that is already older than its table's TTL, so QuestDB"
                + " drops it. The metric rows-expired-total counts them",
            record);
      }
    }
  }

  /**
   * Fails the task, but first stores the records that were polled before this one and sorted after
   * it.
   */
  private DispatchState stopAt(PendingRecord record, Batch batch) {
    if (Stream.concat(batch.unsettled().stream(), buffer.held())
        .anyMatch(other -> other.sequence < record.sequence && !other.isAbandoned())) {
      record.markStopsTheTask();
      return convertAgain(batch, "a record stops the task");
    }
    return new Failed(batch, () -> deadLetters.failure(record));
  }

  private DispatchState convertAgain(Batch batch, String why) {
    LOG.debug(
        "Converting {} records and those after them again, since {}",
        batch.unsettled().size(),
        why);
    if (!buffer.takeBack(batch)) {
      buffer.keepSources();
      rewinds.toRecords(buffer.held());
    }
    return new Idle();
  }

  /** Over TCP, only a later write shows that QuestDB has hung up. */
  private Due probe() {
    WriteRequest empty = new WriteRequest(List.of(), Map.of());
    return new Due(
        Phase.WRITE,
        Batch.NONE,
        () ->
            send(
                Batch.NONE,
                empty,
                check(Batch.NONE),
                result -> {
                  if (!(result instanceof WriteResult.Sent)) {
                    return afterRefusal(Batch.NONE, empty, result);
                  }
                  tcp.probed();
                  return new Idle();
                }));
  }

  private DispatchState send(
      Batch batch,
      WriteRequest request,
      Due afterOutage,
      Function<WriteResult, DispatchState> next) {
    long now = writer.clock().nanoTime();
    return new Running<>(
        Phase.WRITE,
        batch,
        writer.start(() -> questdb.write(request.sent, () -> !request.withdrawn)),
        now,
        next,
        afterOutage,
        () -> request.withdrawn = true);
  }

  /** Starts a request that is simply repeated after an outage. */
  private <T> DispatchState run(Due step, Callable<T> request, Function<T, DispatchState> next) {
    long now = writer.clock().nanoTime();
    return new Running<>(
        step.phase(), step.batch(), writer.start(request), now, next, step, () -> {});
  }
}
