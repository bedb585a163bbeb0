package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.cli.client.ConfigFile;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.pipeline.PluginPath;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What a config makes of the sample. */
final class Trial {
  /** The rows that are judged. A record of a known message can give thousands. */
  private static final int MAX_KEPT_ROWS = 20_000;

  final Suggestion suggestion;
  final Map<String, String> config;
  final List<String> misfits = new ArrayList<>();

  /** The places of the records that give no row, by the reason. */
  final Map<String, List<String>> skipped = new LinkedHashMap<>();

  final List<RowCollector.Row> firstRows = new ArrayList<>();
  final List<Table> tables;
  int stored;
  long rows;

  Trial(
      Suggestion suggestion,
      Map<String, String> config,
      List<ConsumerRecord<byte[], byte[]>> sample,
      Function<ConsumerRecord<?, ?>, String> places)
      throws IOException {
    this.suggestion = suggestion;
    this.config = config;
    RowCollector collector = new RowCollector();
    Pipeline pipeline =
        new Pipeline(
            ConfigFile.check(config, false), new PluginPath().chain(config), collector, false);
    for (ConsumerRecord<byte[], byte[]> record : sample) {
      Pipeline.Verdict verdict = pipeline.convert(record);
      if (verdict.isRejected()) {
        misfits.add(places.apply(record) + ": " + verdict.reason());
      } else if (verdict.rows() == 0) {
        skipped
            .computeIfAbsent(whySkipped(record), reason -> new ArrayList<>())
            .add(places.apply(record));
      } else {
        stored++;
        rows += verdict.rows();
        collector.rows().stream().limit(MAX_KEPT_ROWS - firstRows.size()).forEach(firstRows::add);
      }
    }
    tables = pipeline.changes().stream().map(TableChange::result).toList();
  }

  private String whySkipped(ConsumerRecord<byte[], byte[]> record) {
    if (record.value() == null) {
      return "a tombstone";
    } else if (config.containsKey(Options.CSV_COLUMNS)) {
      return "a header, or a line with no values";
    } else if (config.containsKey(Options.SPLIT_EMPTY)) {
      return "its array is empty";
    }
    return config.containsKey(Options.VALUE_JQ)
        ? "value.jq gives no row for it"
        : "it is empty, or only a comment";
  }
}
