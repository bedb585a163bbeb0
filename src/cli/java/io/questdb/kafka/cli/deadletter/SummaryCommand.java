package io.questdb.kafka.cli.deadletter;

import io.questdb.kafka.cli.client.ConnectApi;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.record.ErrorContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "summary",
    description = "Groups a dead letter topic by cause, table, field and reason.",
    sortOptions = false)
public final class SummaryCommand extends CliCommand {
  @Parameters(arity = "0..1", paramLabel = "TOPIC", description = "The dead letter topic.")
  @Nullable String named;

  @Option(names = "--topic", paramLabel = "TOPIC", description = "The same.")
  @Nullable String topic;

  @Mixin KafkaAccess kafka = new KafkaAccess();
  @Mixin TimeRange range = new TimeRange();

  @Mixin ConnectApi connect = new ConnectApi();

  public SummaryCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    String name = topic != null ? topic : named;
    if (name == null) {
      throw new CliException(
          "Name the dead letter topic, as in: dead-letters summary --topic sensor-raw-dlq");
    }
    DeadLetterGroups letters = new DeadLetterGroups();
    // A record that was rejected again after a replay counts once, with its last reason.
    Map<String, String> lastLetters = new HashMap<>();
    Set<String> connectors = new HashSet<>();
    kafka.read(
        name,
        Map.of(),
        terminal,
        letter -> {
          lastLetters.put(recordOf(letter), letter.partition() + ":" + letter.offset());
          ErrorContext.all(ErrorContext.headers(letter))
              .forEach(set -> connectors.add(set.get("connector.name")));
          return true;
        });
    kafka.read(
        name,
        Map.of(),
        terminal,
        letter -> {
          if (range.has(ErrorContext.last(letter).timestamp(letter))
              && (letter.partition() + ":" + letter.offset())
                  .equals(lastLetters.get(recordOf(letter)))) {
            letters.add(letter);
          }
          return true;
        });
    letters.hidesExamples |= connectors.stream().anyMatch(this::excludesFields);
    List<DeadLetterGroups.Group> groups = letters.sorted();
    long total = groups.stream().mapToLong(DeadLetterGroups.Group::count).sum();
    if (json) {
      terminal.printJson(
          new TreeMap<>(Map.of("topic", name, "deadLetters", total, "groups", groups)));
    } else {
      terminal.out.println(Terminal.count(total, "dead letter") + " in " + name);
      letters.print(terminal);
    }
    return 0;
  }

  private static String recordOf(ConsumerRecord<?, ?> letter) {
    return ErrorContext.all(ErrorContext.headers(letter)).stream()
        .findFirst()
        .map(set -> set.get("connector.name") + " " + set.origin())
        .orElse(letter.partition() + ":" + letter.offset());
  }

  /** Connect is asked, since a converter's or transform's dead letter does not say so. */
  private boolean excludesFields(String connector) {
    connect.timeout = Duration.ofSeconds(3);
    try {
      return !connect
          .call("GET", ConnectApi.path(connector) + "/config", null)
          .body()
          .path(Options.EXCLUDE)
          .asText()
          .isBlank();
    } catch (CliException outOfReach) {
      return false;
    }
  }
}
