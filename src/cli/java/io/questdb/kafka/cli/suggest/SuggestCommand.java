package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.QuestDBSinkConnector;
import io.questdb.kafka.cli.client.MessageSource;
import io.questdb.kafka.cli.client.Sample;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.schema.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "suggest",
    description =
        "Prints a connector config that suits sample messages. The reason for each choice goes to"
            + " standard error.",
    sortOptions = false)
public final class SuggestCommand extends CliCommand {
  private static final int MAX_SHOWN_MISFITS = 10;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "Sample messages. Without a file or --topic, standard input.")
  @Nullable String file;

  @Mixin MessageSource source = new MessageSource();

  @Option(
      names = "--max-messages",
      paramLabel = "N",
      description = "The size of the sample. Default: ${DEFAULT-VALUE}.")
  int maxMessages = 10_000;

  @Option(
      names = "--questdb",
      paramLabel = "HOST:PORT",
      description = "QuestDB's HTTP address, as the worker sees it. Default: ${DEFAULT-VALUE}.")
  String questdb = "localhost:9000";

  @Option(
      names = "--descriptor",
      paramLabel = "FILE",
      description = "For Protobuf, what protoc --include_imports --descriptor_set_out wrote.")
  @Nullable Path descriptorFile;

  @Mixin RegistryAdvisor registry = new RegistryAdvisor();

  private List<ConsumerRecord<byte[], byte[]>> sample = List.of();

  public SuggestCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException {
    registry.open();
    String topic = source.topic != null ? source.topic : topicOfFile();
    Sample drawn = source.sample(file, topic, maxMessages, terminal);
    sample = drawn.records;
    if (sample.stream().allMatch(record -> record.value() == null)) {
      throw new CliException("There are no messages to learn from");
    }
    String descriptor =
        descriptorFile == null
            ? ""
            : Base64.getEncoder().encodeToString(Files.readAllBytes(descriptorFile));
    Trial best = trial(Advisor.suggest(sample, descriptor, registry, true), topic);
    if (!best.misfits.isEmpty() && best.config.containsKey(Options.SPLIT_FIELD)) {
      Trial whole = trial(Advisor.suggest(sample, descriptor, registry, false), topic);
      if (whole.misfits.size() < best.misfits.size()) {
        whole.suggestion.explain(
            best.config.get(Options.SPLIT_FIELD) + " stays JSON text",
            "some messages do not fit when it is split, such as " + best.misfits.get(0));
        best = whole;
      }
    }
    TableReview.run(best);
    print(best, topic, drawn.isCut());
    return best.misfits.isEmpty() && best.suggestion.doubts.isEmpty() ? 0 : 1;
  }

  private String topicOfFile() {
    String name =
        file == null || file.equals("-") ? "" : String.valueOf(Path.of(file).getFileName());
    String topic = name.replaceFirst("\\.[^.]*$", "").replaceAll("[^A-Za-z0-9_-]", "_");
    return topic.isEmpty() ? "my-topic" : topic;
  }

  private Trial trial(Suggestion suggestion, String topic) throws IOException {
    Map<String, String> config = new LinkedHashMap<>();
    config.put("connector.class", QuestDBSinkConnector.class.getName());
    config.put("topics", topic);
    config.put(Options.CLIENT_STRING, "http::addr=" + questdb + ";");
    if (source.topic == null) {
      suggestion.explain("topics=" + topic, "a guess. Give the real one with --topic");
    }
    if (!"influx".equals(suggestion.options.get(Options.VALUE_FORMAT))
        && (!topic.matches("\\w+") || Names.isHiddenTable(topic))) {
      suggestion.set(
          Options.TABLE,
          topic.replaceAll("\\W", "_") + (Names.isHiddenTable(topic) ? "_data" : ""),
          "the topic's name would need quotes in SQL, or is QuestDB's own");
    }
    if (sample.stream().allMatch(record -> record.key() == null)) {
      suggestion.set(Options.INCLUDE_KEY, "false", "the sample has no keys");
    } else {
      suggestion.set(
          Options.KEY_PREFIX, "kafka_key", "the records have keys, which go to this column");
    }
    adviseTombstones(suggestion);
    config.putAll(suggestion.options);
    config.put("key.converter", "org.apache.kafka.connect.storage.StringConverter");
    config.put("value.converter", "org.apache.kafka.connect.converters.ByteArrayConverter");

    config.put("errors.tolerance", "all");
    config.put("errors.deadletterqueue.topic.name", topic + "-dlq");
    config.put("errors.deadletterqueue.topic.replication.factor", "-1");
    config.put("errors.deadletterqueue.context.headers.enable", "true");
    suggestion.explain(
        "errors.*",
        "a message that does not fit goes to " + topic + "-dlq, and the others carry on");

    return new Trial(suggestion, config, sample, record -> source.place(file, record));
  }

  private void adviseTombstones(Suggestion suggestion) {
    if (sample.stream().noneMatch(record -> record.value() == null && record.key() != null)) {
      return;
    }
    if (suggestion.hasDeleteEvents) {
      suggestion.explain("tombstones are skipped", "the delete events say the same");
    } else if ("influx".equals(suggestion.options.get(Options.VALUE_FORMAT))) {
      suggestion.explain("tombstones are skipped", "they have no measurement to name a table");
    } else {
      suggestion.set(
          Options.TOMBSTONES,
          "row",
          "only tombstones say that a key is deleted. For each key's state, run current --by"
              + " kafka_key");
    }
  }

  private void print(Trial trial, String topic, boolean isCut) {
    Map<String, Object> body = new LinkedHashMap<>();
    body.put("name", topic + "-questdb");
    body.put("config", registry.withoutSecrets(trial.config));
    if (json) {
      terminal.printJson(
          new TreeMap<>(
              Map.of(
                  "connector",
                  body,
                  "reasons",
                  trial.suggestion.reasons,
                  "misfits",
                  trial.misfits,
                  "skipped",
                  trial.skipped,
                  "doubts",
                  trial.suggestion.doubts,
                  "rows",
                  trial.rows)));
      return;
    }
    trial.suggestion.reasons.forEach(terminal.err::println);
    trial.misfits.stream()
        .limit(MAX_SHOWN_MISFITS)
        .forEach(misfit -> terminal.err.println("Would not fit, " + misfit));
    trial.skipped.forEach(
        (reason, places) ->
            terminal.err.println(
                "Skipped, "
                    + places.get(0)
                    + (places.size() > 1 ? " and " + (places.size() - 1) + " more" : "")
                    + ": "
                    + reason));
    trial.suggestion.doubts.forEach(doubt -> terminal.err.println("warning: " + doubt));
    terminal.err.printf(
        Locale.ROOT,
        "The config stores %,d of the sample's %s, as %s%s.%s%n",
        trial.stored,
        Terminal.count(sample.size(), "message"),
        Terminal.count(trial.rows, "row"),
        trial.suggestion.doubts.isEmpty() ? "" : ", but needs your work before you use it",
        trial.misfits.size() > MAX_SHOWN_MISFITS || isCut
            ? " Run preview to try every message."
            : "");
    terminal.printJson(body);
  }
}
