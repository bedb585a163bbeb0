package io.questdb.kafka.mapping;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.format.registry.SchemaNeeded;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.mapping.plan.TableFaults;
import io.questdb.kafka.mapping.plan.TablePlan;
import io.questdb.kafka.mapping.plan.TablePlans;
import io.questdb.kafka.mapping.row.RowMapper;
import io.questdb.kafka.mapping.row.RowSource;
import io.questdb.kafka.mapping.row.RowSplitter;
import io.questdb.kafka.mapping.row.TableNames;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Turns a record into rows for the tables as it was told they are: all of its rows, or none. */
public final class RecordConverter {
  private final SinkConfig config;
  private final RowWriter out;
  private final LongSupplier maxCacheBytes;
  private final MessageReader reader;
  private final RowSplitter splitter;
  private final TableNames tableNames;
  private final RowMapper mapper;
  private final TablePlans plans;
  private final DirectTries tries = new DirectTries();
  private FieldTree fields;

  /** The clock is read for each record, but only to find idle tables, so it may be coarse. */
  public RecordConverter(
      SinkConfig config,
      RowWriter out,
      LongSupplier maxCacheBytes,
      LongSupplier nanoTime,
      Warnings warnings) {
    this.config = config;
    this.out = out;
    this.maxCacheBytes = maxCacheBytes;
    reader = new MessageReader(config, warnings);
    splitter = new RowSplitter(config.fields());
    tableNames = new TableNames(config.routing().template());
    mapper = new RowMapper(config, reader.limits, reader.attributeObjects());
    plans = new TablePlans(config, out, warnings, nanoTime);
    fields = new FieldTree(config.fields(), maxCacheBytes.getAsLong());
  }

  /** Rows that were made for an earlier reading of these tables are void. */
  public void learn(List<Table> tables) {
    plans.learn(tables);
  }

  public void learn(Map<SchemaId, RegisteredSchema> schemas) {
    reader.learn(schemas);
  }

  /** Drops the columns that were planned for rows which will be made again. */
  public void forgetChanges() {
    plans.forgetChanges();
  }

  /** The heap that remembered fields take. */
  public long cacheBytes() {
    return fields.size.bytes();
  }

  public Conversion convert(SinkRecord record) {
    Conversion.Rows rows = null;
    if (tries.isDue()) {
      rows = convertDirectly(record);
      tries.note(rows != null);
    }
    return rows != null ? rows : convertWhole(record);
  }

  /** The direct path. Null for anything but a row, since only the general path may reject. */
  Conversion.@Nullable Rows convertDirectly(SinkRecord record) {
    return reader.mayStayUnread(record) && attempt(record, true) instanceof Conversion.Rows rows
        ? rows
        : null;
  }

  /** The general path, which defines what is right. */
  Conversion convertWhole(SinkRecord record) {
    Conversion result = attempt(record, false);
    return result != null ? result : Objects.requireNonNull(attempt(record, false));
  }

  /**
   * Null if the direct path has given up, or if this record has changed a new table's time column
   * or keys, so that its rows must be made again.
   */
  private @Nullable Conversion attempt(SinkRecord record, boolean direct) {
    out.clear();
    mapper.takeRescuedFields();
    mapper.takeExpiredRows();
    List<TablePlan> tables = List.of();
    TablePlan plan = null;
    try {
      List<RowSource> rows =
          direct ? List.of(new RowSource(reader.unread(record), null, null, 0)) : rows(record);
      long micros = Long.MIN_VALUE;
      boolean isReshaped = false;
      for (int i = 0; i < rows.size(); i++) {
        // Cleared first, so that a bad table name is not blamed on the previous row's table.
        plan = null;
        plan = plans.find(tableNames.of(fields, rows.get(i)));
        if (plan == null) {
          return new Conversion.NeedsTables(unreadTables(rows.subList(i, rows.size())));
        }
        boolean again = tables.contains(plan);
        tables = again ? tables : including(tables, plan);
        Rejection fault = again ? TableFaults.mergesRows(plan.bindings) : plan.fault;
        if (fault != null) {
          throw fault;
        }
        micros = mapper.write(plan.bindings, fields, rows.get(i));
        checkLimits(tables.size());
        isReshaped |= !again && plan.shapeFor(mapper.firstRow());
        if (i > 0) {
          // Frees the row's values, so that a large record is never on the heap twice.
          rows.set(i, rows.get(0));
        }
      }
      if (isReshaped) {
        return null;
      }
      for (int i = 0; i < tables.size(); i++) {
        plans.use(tables.get(i), micros);
      }
      for (int i = 0; i < tables.size(); i++) {
        tables.get(i).grow();
      }
      return new Conversion.Rows(
          rows.size(), mapper.takeRescuedFields(), mapper.takeExpiredRows(), micros, tables);
    } catch (Rejection rejection) {
      tables.forEach(TablePlan::forgetFirstRow);
      rejection.hideContent(!config.fields().excluded().isEmpty());
      return new Conversion.Rejected(
          plan == null ? rejection : rejection.inTable(plan.bindings.table.name()), tables);
    } catch (Message.Unread e) {
      return null;
    } catch (SchemaNeeded needed) {
      return new Conversion.NeedsSchema(needed.id);
    } catch (ParseLimits.NotItsTurn e) {
      return new Conversion.Postponed();
    } catch (RuntimeException e) {
      Rejection unexpected =
          Rejection.Cause.INTERNAL_ERROR.because(
              "Converting it threw " + Text.oneLine(e.toString(), 300) + ".");
      unexpected.initCause(e);
      return new Conversion.Rejected(unexpected, tables);
    } finally {
      reader.limits.endTurn();
      for (int i = 0; i < tables.size(); i++) {
        tables.get(i).bindings.dropDrafts();
      }
    }
  }

  /** The next schema that must be looked up before the record can be converted. */
  public Optional<SchemaId> missingSchema(SinkRecord record) {
    try {
      reader.read(record);
      return Optional.empty();
    } catch (SchemaNeeded needed) {
      return Optional.of(needed.id);
    } catch (RuntimeException reportedWhenConverted) {
      return Optional.empty();
    }
  }

  /** The tables that must be read before the record can be converted. */
  public Set<String> unreadTables(SinkRecord record) {
    try {
      return unreadTables(rows(record));
    } catch (RuntimeException reportedWhenConverted) {
      return Set.of();
    } finally {
      reader.limits.endTurn();
    }
  }

  private Set<String> unreadTables(List<RowSource> rows) {
    Set<String> names = new LinkedHashSet<>();
    for (RowSource row : rows) {
      String name = tableNames.of(fields, row);
      if (plans.find(name) == null && names.add(name)) {
        checkLimits(names.size());
      }
    }
    return names;
  }

  private List<RowSource> rows(SinkRecord record) {
    if (fields.size.isFull()) {
      fields = new FieldTree(config.fields(), maxCacheBytes.getAsLong());
    }
    return splitter.split(reader.messages(record), fields);
  }

  private static List<TablePlan> including(List<TablePlan> tables, TablePlan plan) {
    return tables.isEmpty()
        ? plan.asList
        : Stream.concat(tables.stream(), Stream.of(plan)).toList();
  }

  private void checkLimits(int tables) {
    reader.limits.expect(out.size());
    if (out.size() > config.delivery().maxBufferedBytes()) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          "The record's rows take more than the "
              + config.delivery().maxBufferedBytes()
              + " bytes of max.buffered.bytes.");
    }
    if (tables > config.routing().maxTables()) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          "The record's rows belong in more tables than the "
              + config.routing().maxTables()
              + " of max.tables.");
    }
  }
}
