package io.questdb.kafka.cli.verify;

import static java.util.stream.Collectors.toMap;

import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.ConnectorSource;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.client.TopicReader;
import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.pipeline.PluginPath;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.delivery.checkpoint.CheckpointTable;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description =
        "Compares a connector's tables with its topics, value by value. It writes nothing without"
            + " --repair.",
    sortOptions = false)
public final class VerifyCommand extends CliCommand {
  @Mixin ConnectorSource source = new ConnectorSource();
  @Mixin KafkaAccess kafka = new KafkaAccess();
  @Mixin TimeRange range = new TimeRange();

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      description = "Only this one of the connector's tables.")
  @Nullable String table;

  @Option(
      names = "--repair",
      description = "Write the missing and different rows, and verify again.")
  boolean repair;

  @Mixin PluginPath plugins = new PluginPath();

  private final List<String> notes = new ArrayList<>();

  public VerifyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, ExecutionException, InterruptedException {
    Connector connector = source.load();
    ConversionChain chain = plugins.chain(connector.options());
    try (TopicReader reader = kafka.reader(connector.consumerSettings(), terminal)) {
      List<TopicPartition> partitions = reader.require(connector.topics(reader::topics));
      if (partitions.isEmpty()) {
        throw new CliException("The config names no topic that exists");
      }
      Map<TopicPartition, Long> ends = ends(connector, reader, partitions);
      Map<TopicPartition, Long> starts = starts(reader, partitions, ends);
      long repaired = 0;
      for (boolean repairs = repair; ; repairs = false) {
        try (Verification pass =
            new Verification(
                connector,
                chain,
                reader,
                partitions,
                name -> table == null || table.equalsIgnoreCase(name),
                terminal)) {
          pass.run(starts, ends, range, repairs);
          pass.notes.stream().filter(note -> !notes.contains(note)).forEach(notes::add);
          repaired += pass.repaired;
          if (pass.repaired == 0) {
            return finish(connector, pass, repaired);
          }
        }
      }
    }
  }

  private int finish(Connector connector, Verification result, long repaired) {
    if (table != null && result.tables().isEmpty()) {
      throw new CliException("None of the records has a row for table " + Text.quote(table));
    } else if (repair && table == null && result.isClean() && result.notes.isEmpty()) {
      CheckpointTable.noteRepair(
          connector.queries(), connector.config().delivery().checkpointTable(), connector.name());
    }
    new VerifyReport(result, repaired, notes, Text.shellWord(source.name)).print(terminal, json);
    return result.isClean() ? 0 : 1;
  }

  private Map<TopicPartition, Long> ends(
      Connector connector, TopicReader reader, List<TopicPartition> partitions)
      throws ExecutionException, InterruptedException {
    Map<TopicPartition, Long> ends = new HashMap<>(reader.consumer.endOffsets(partitions));
    try (Admin admin = kafka.admin()) {
      Map<TopicPartition, OffsetAndMetadata> committed = kafka.committed(admin, connector.group());
      committed.keySet().retainAll(ends.keySet());
      long all = ends.values().stream().mapToLong(Long::longValue).sum();
      ends.replaceAll(
          (partition, end) ->
              committed.isEmpty()
                  ? end
                  : Math.min(
                      end, committed.getOrDefault(partition, new OffsetAndMetadata(0)).offset()));
      long later = all - ends.values().stream().mapToLong(Long::longValue).sum();
      if (later > 0) {
        notes.add(
            "The last "
                + Terminal.count(later, "offset")
                + " are not committed yet, so they were not checked.");
      }
    }
    return ends;
  }

  private Map<TopicPartition, Long> starts(
      TopicReader reader, List<TopicPartition> partitions, Map<TopicPartition, Long> ends) {
    Map<TopicPartition, Long> oldest = reader.consumer.beginningOffsets(partitions);
    Map<TopicPartition, Long> starts = new HashMap<>(oldest);
    range
        .from()
        .ifPresent(
            from ->
                reader
                    .consumer
                    .offsetsForTimes(
                        partitions.stream()
                            .collect(toMap(partition -> partition, partition -> from)))
                    .forEach(
                        (partition, first) ->
                            starts.put(
                                partition, first == null ? Long.MAX_VALUE : first.offset())));
    long gone =
        oldest.entrySet().stream()
            .filter(start -> start.getValue().equals(starts.get(start.getKey())))
            .mapToLong(Map.Entry::getValue)
            .sum();
    if (gone > 0) {
      notes.add(
          "Kafka no longer has the first "
              + Terminal.count(gone, "offset")
              + ", so their rows were not checked.");
    }
    ends.replaceAll((partition, end) -> Math.max(end, oldest.getOrDefault(partition, 0L)));
    return starts;
  }
}
