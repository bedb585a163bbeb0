package io.questdb.kafka.cli.pipeline;

import io.questdb.kafka.catalog.Catalog;
import io.questdb.kafka.catalog.NoSqlCatalog;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.mapping.Conversion;
import io.questdb.kafka.mapping.RecordConverter;
import io.questdb.kafka.mapping.plan.TablePlan;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.value.Rejection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** The plugin's own mapping, with rows that are kept and tables that are only planned. */
public final class DryRun {
  /** A skipped record has neither rows nor a rejection. */
  public record Outcome(List<RowCollector.Row> rows, @Nullable Rejection rejection) {}

  private final RowCollector collector = new RowCollector();
  private final RecordConverter converter;
  private final Function<List<String>, List<Table>> reader;
  private final Set<TablePlan> plans = new LinkedHashSet<>();

  public DryRun(SinkConfig config, Function<List<String>, List<Table>> reader) {
    this.converter =
        new RecordConverter(config, collector, () -> config.delivery().maxBufferedBytes() / 8);
    this.reader = reader;
  }

  /** For a current server that has no tables yet. */
  public static DryRun offline(SinkConfig config) {
    ClientString client = config.connection().client();
    Catalog noSql = new NoSqlCatalog(client, new Addresses(client.addresses()));
    return new DryRun(
        config,
        names ->
            config.connection().hasSql()
                ? names.stream()
                    .map(name -> Table.empty(name, Table.Kind.ABSENT, ServerCapabilities.LATEST))
                    .toList()
                : noSql.read(names, Set.of()));
  }

  /** For the tables that exist. It only reads them. */
  public static DryRun live(SinkConfig config) {
    SqlQueries queries =
        new SqlQueries(
            config.connection(), new Addresses(config.connection().client().addresses()));
    return new DryRun(
        config, names -> queries.orAbsent(names, queries.describe(queries.list(names).values())));
  }

  public Outcome convert(SinkRecord record) {
    Conversion result = converter.convert(record);
    while (result instanceof Conversion.NeedsTables needs) {
      converter.learn(reader.apply(List.copyOf(needs.names())));
      result = converter.convert(record);
    }
    if (result instanceof Conversion.Rejected rejected) {
      return new Outcome(List.of(), rejected.reason());
    }
    plans.addAll(((Conversion.Rows) result).tables());
    return new Outcome(collector.rows(), null);
  }

  /** The tables that got rows, each with what it needs for them. */
  public List<TableChange> changes() {
    return plans.stream().map(TablePlan::change).toList();
  }
}
