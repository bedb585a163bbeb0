package io.questdb.kafka.cli.preview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import io.questdb.kafka.cli.client.ConfigFile;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.MessageSource;
import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.pipeline.PluginPath;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "preview",
    description =
        "Shows the tables, rows and rejections that a config would give. It writes nothing.",
    sortOptions = false)
public final class PreviewCommand extends CliCommand {
  @Parameters(
      index = "0",
      paramLabel = "CONFIG",
      description = "A connector config, as REST JSON or properties.")
  Path configFile = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "Sample messages. Without a file or --topic, standard input.")
  @Nullable String file;

  @Mixin MessageSource source = new MessageSource();

  @Option(
      names = "--max-messages",
      paramLabel = "N",
      description = "Stop after this many messages.")
  long maxMessages = Long.MAX_VALUE;

  @Option(
      names = "--max-rows",
      paramLabel = "N",
      description = "The rows to show for each table. Default: ${DEFAULT-VALUE}.")
  int maxRows = 10;

  @Option(
      names = "--live",
      description = "Fit the rows to the tables that the config's QuestDB has.")
  boolean live;

  @Mixin PluginPath plugins = new PluginPath();

  public PreviewCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException {
    Map<String, String> options = ConfigFile.read(configFile);
    // A registry is asked even when QuestDB is not.
    Map<String, String> needed = new HashMap<>(options);
    needed.keySet().removeIf(name -> !live && !name.startsWith(Options.REGISTRY));
    options.putAll(ConfigFile.resolve(needed));
    WorkerChecks worker = new WorkerChecks(options);
    worker.require();
    SinkConfig config = ConfigFile.check(options, !live);
    source.consumerSettings = new Connector("", options, config, false).consumerSettings();

    ConversionChain chain = plugins.chain(options);
    RowCollector rows = new RowCollector();
    Pipeline pipeline = new Pipeline(config, chain, rows, live);
    pipeline.warnings.addAll(worker.warnings());
    if (config.delivery().toleratesErrors() && !config.delivery().hasDeadLetterTopic()) {
      pipeline.warnings.add(
          "With errors.tolerance=all and no errors.deadletterqueue.topic.name, no rejected record"
              + " is kept, and those that a converter or a transform fails on are dropped in"
              + " silence.");
    }
    PreviewReport report = json ? new JsonPreview(terminal) : new TextPreview(terminal, maxRows);
    PreviewReport.Totals totals = new PreviewReport.Totals();
    String topic = options.getOrDefault("topics", "sample").split(",", -1)[0].strip();
    source.read(
        file,
        topic,
        config.fields(),
        terminal,
        record -> {
          Pipeline.Verdict verdict = pipeline.convert(record);
          totals.add(verdict);
          report.message(
              record,
              source.place(file, record),
              verdict,
              verdict.rows() == 0 ? List.of() : asStored(rows.rows(), pipeline.lastTables()));
          return totals.messages < maxMessages && !verdict.stopsTask();
        });
    if (totals.messages == 0) {
      throw new CliException("There are no messages to preview");
    }
    pipeline.warnings.forEach(warning -> terminal.err.println("warning: " + warning));
    report.end(pipeline.changes(), pipeline.warnings, totals);
    if (totals.rejected > 0 && !config.delivery().toleratesErrors()) {
      terminal.out.flush();
      terminal.err.println(
          "This config has no dead letter queue, so its task would stop at the first rejected"
              + " message.");
    }
    return totals.rejected > 0 ? 1 : 0;
  }

  /** With the false or 0 that a column without NULL gets. */
  private static List<RowCollector.Row> asStored(List<RowCollector.Row> rows, List<Table> tables) {
    for (Table table : tables) {
      for (Column column :
          table.columns().values().stream().filter(c -> !c.type().hasNull()).toList()) {
        JsonNode absent =
            column.type().equals(ColumnType.BOOLEAN) ? BooleanNode.FALSE : IntNode.valueOf(0);
        rows.stream()
            .filter(row -> row.table().equals(table.name()))
            .forEach(row -> row.cells().putIfAbsent(column.name(), absent));
      }
    }
    return rows;
  }
}
