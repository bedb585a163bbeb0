package io.questdb.kafka.cli.pipeline;

import io.questdb.kafka.catalog.NoSqlCatalog;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.mapping.Conversion;
import io.questdb.kafka.mapping.RecordConverter;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.mapping.plan.TablePlan;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.Rejection;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.connect.sink.SinkRecord;

/** The way from a config to rows, by the task's own code. It changes nothing in QuestDB. */
public final class Pipeline {
  /** What the task would log. */
  public final List<String> warnings = new ArrayList<>();

  private final FieldConfig fields;
  private final ConversionChain chain;
  private final RecordConverter converter;
  private final Registry registry;
  private List<TablePlan> last = List.of();
  private final Function<List<String>, List<Table>> catalog;
  private final Set<TablePlan> plans = new LinkedHashSet<>();

  /** What became of a record. Its rows are in the {@link RowWriter}. */
  public record Verdict(int rows, String cause, String reason, boolean stopsTask) {
    public boolean isRejected() {
      return !cause.isEmpty();
    }
  }

  /** Unless it is live, the rows are for a current server that has no tables yet. */
  public Pipeline(SinkConfig config, ConversionChain chain, RowWriter rows, boolean live) {
    this(config, chain, rows, catalog(config.connection(), live));
  }

  /** The catalog gives the tables of some names, in their order. */
  public Pipeline(
      SinkConfig config,
      ConversionChain chain,
      RowWriter rows,
      Function<List<String>, List<Table>> catalog) {
    this.chain = chain;
    fields = config.fields();
    this.catalog = catalog;
    converter =
        new RecordConverter(
            config,
            rows,
            () -> config.delivery().maxBufferedBytes() / 8,
            System::nanoTime,
            new Warnings(warnings::add));
    registry = new Registry(config.fields().payload().registry());
  }

  private static Function<List<String>, List<Table>> catalog(
      ConnectionConfig connection, boolean live) {
    Addresses addresses = new Addresses(connection.client().addresses());
    if (!connection.hasSql()) {
      return names -> new NoSqlCatalog(connection.client(), addresses).read(names, Set.of());
    } else if (live) {
      return new SqlQueries(connection, addresses)::read;
    }
    return names ->
        names.stream()
            .map(name -> Table.empty(name, Table.Kind.ABSENT, ServerCapabilities.LATEST))
            .toList();
  }

  public Verdict convert(ConsumerRecord<byte[], byte[]> source) {
    try {
      SinkRecord record = chain.apply(source);
      Conversion result = record == null ? null : convert(record);
      if (result instanceof Conversion.Rejected rejected) {
        Rejection reason = rejected.reason();
        return new Verdict(
            0,
            reason.kind().label(),
            OddLine.explain(source.value(), fields) + reason.reason(),
            reason.failsTask());
      }
      return new Verdict(result instanceof Conversion.Rows rows ? rows.count() : 0, "", "", false);
    } catch (ConversionChain.Failure failure) {
      return new Verdict(
          0,
          failure.label,
          fields.excluded().isEmpty()
              ? String.valueOf(failure.getMessage())
              : Rejection.HIDING.strip(),
          false);
    }
  }

  /** For a record that has been through its converters and transforms. */
  public Conversion convert(SinkRecord record) {
    Conversion result = converter.convert(record);
    while (result instanceof Conversion.NeedsTables
        || result instanceof Conversion.NeedsSchema
        || result instanceof Conversion.Postponed) {
      if (result instanceof Conversion.NeedsTables needs) {
        converter.learn(catalog.apply(List.copyOf(needs.names())));
      } else if (result instanceof Conversion.NeedsSchema needs) {
        converter.learn(Map.of(needs.id(), registry.lookUp(needs.id())));
      }
      result = converter.convert(record);
    }
    if (result instanceof Conversion.Rows rows) {
      last = rows.tables();
      plans.addAll(last);
    }
    return result;
  }

  /** The tables of the last record that gave rows, as they will be. */
  public List<Table> lastTables() {
    return last.stream().map(plan -> plan.bindings.table).toList();
  }

  /** What one of the last record's tables needs. */
  public TableChange lastChange(String key) {
    TablePlan plan =
        last.size() == 1
            ? last.get(0)
            : last.stream()
                .filter(one -> one.change().table().key().equals(key))
                .findAny()
                .orElseThrow();
    return plan.change();
  }

  /** The tables that got rows, each with what it needs for them. */
  public List<TableChange> changes() {
    return plans.stream().map(TablePlan::change).toList();
  }
}
