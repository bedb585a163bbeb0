package io.questdb.kafka.row;

import io.questdb.kafka.config.SinkConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Turns a record into rows for the tables as it was told they are: all of its rows, or none. */
public final class RecordConverter {
  private final SinkConfig config;
  private final MessageReader reader;
  private final RowBuilder builder;
  private final Plans plans;
  private final Lines out = new Lines();
  private Fields fields;

  public RecordConverter(SinkConfig config) {
    this.config = config;
    reader = new MessageReader(config);
    builder = new RowBuilder(config);
    plans = new Plans(config);
    fields = new Fields(config);
  }

  public void learn(Table table) {
    plans.learn(table);
  }

  /**
   * Makes the record's rows.
   *
   * @param reliedOn is told each table whose state the rows or the rejection rest on
   */
  public Conversion convert(SinkRecord record, Consumer<Table> reliedOn) {
    if (fields.isFull()) {
      fields = new Fields(config);
    }
    out.clear();
    List<TablePlan> touched = new ArrayList<>(1);
    Conversion result;
    try {
      Message message = reader.read(record, fields);
      result = message == null ? Conversion.Rows.NONE : convert(message, touched);
    } catch (Rejection rejection) {
      result = new Conversion.Rejected(rejection);
    }
    for (int i = 0; i < touched.size(); i++) {
      touched.get(i).dropDrafts();
      if (result instanceof Conversion.Rows || result instanceof Conversion.Rejected) {
        reliedOn.accept(touched.get(i).table);
      }
    }
    return result;
  }

  private Conversion convert(Message message, List<TablePlan> touched) {
    long micros;
    int rows = 0;
    Value element = message.split() == null ? null : message.split().first();
    do {
      String name = TableNames.of(config.tables().template(), fields, message, element);
      TablePlan plan = plans.find(name);
      if (plan == null) {
        return new Conversion.NeedsTable(name);
      }
      if (!touched.contains(plan)) {
        touched.add(plan);
      }
      if (plan.fault != null) {
        throw plan.fault;
      }
      micros = builder.write(out, plan, fields, message, element, rows++);
      checkLimits(out.size(), touched.size());
      element = element == null ? null : element.next;
    } while (element != null);

    TableChange change = use(touched);
    if (change != null) {
      return new Conversion.NeedsChange(change);
    }
    return new Conversion.Rows(rows, out.bytes(), out.size(), micros);
  }

  private void checkLimits(int bytes, int tables) {
    if (bytes > config.delivery().maxBufferedBytes()) {
      throw new Rejection(
          "The record's rows take more than the "
              + config.delivery().maxBufferedBytes()
              + " bytes of max.buffered.bytes.");
    }
    if (tables > config.tables().maxTables()) {
      throw new Rejection(
          "The record's rows belong in more tables than the "
              + config.tables().maxTables()
              + " of max.tables.");
    }
  }

  private @Nullable TableChange use(List<TablePlan> touched) {
    TableChange first = null;
    for (int i = 0; i < touched.size(); i++) {
      plans.use(touched.get(i));
      first = first != null ? first : touched.get(i).change(config.tables());
    }
    return first;
  }
}
