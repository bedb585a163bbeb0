package io.questdb.kafka.cli.deadletter;

import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.text.Text;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "summary",
    description = "Groups a dead letter topic by cause, table and field.",
    sortOptions = false)
public final class SummaryCommand extends CliCommand {
  @Parameters(arity = "0..1", paramLabel = "TOPIC", description = "The dead letter topic.")
  @Nullable String named;

  @Option(names = "--topic", paramLabel = "TOPIC", description = "The same.")
  @Nullable String topic;

  @Mixin KafkaAccess kafka = new KafkaAccess();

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
    kafka.read(
        name,
        terminal,
        letter -> {
          letters.add(letter);
          return true;
        });
    List<DeadLetterGroups.Group> groups = letters.sorted();
    long total = groups.stream().mapToLong(DeadLetterGroups.Group::count).sum();
    if (json) {
      terminal.printJson(
          new TreeMap<>(Map.of("topic", name, "deadLetters", total, "groups", groups)));
    } else {
      terminal.out.println(Terminal.count(total, "dead letter") + " in " + name);
      print(terminal, groups);
    }
    return 0;
  }

  static void print(Terminal terminal, List<DeadLetterGroups.Group> groups) {
    for (DeadLetterGroups.Group group : groups) {
      String title =
          String.format(Locale.ROOT, "%,d × %s", group.count(), group.cause())
              + (group.table().isEmpty() ? "" : ", table " + group.table())
              + (group.field().isEmpty() ? "" : ", field " + group.field());
      terminal.out.printf("%n%s%n", terminal.bold(Text.oneLine(title, 300)));
      terminal.out.println(
          "  when     "
              + group.first()
              + (group.first().equals(group.last()) ? "" : " to " + group.last()));
      terminal.out.println(
          "  example  "
              + group.example()
              + (group.origin().isEmpty() ? "" : " (" + Text.oneLine(group.origin(), 300) + ")"));
      terminal.out.println("  reason   " + group.reason());
      terminal.out.println("  remedy   " + group.remedy());
    }
  }
}
