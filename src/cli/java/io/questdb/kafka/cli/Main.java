package io.questdb.kafka.cli;

import io.questdb.kafka.QuestDBSinkConnector;
import io.questdb.kafka.cli.current.CurrentCommand;
import io.questdb.kafka.cli.deadletter.ReplayCommand;
import io.questdb.kafka.cli.deadletter.SummaryCommand;
import io.questdb.kafka.cli.preview.PreviewCommand;
import io.questdb.kafka.cli.rebuild.RebuildCommand;
import io.questdb.kafka.cli.rollup.DashboardCommand;
import io.questdb.kafka.cli.rollup.RollupsCommand;
import io.questdb.kafka.cli.status.StatusCommand;
import io.questdb.kafka.cli.suggest.SuggestCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.cli.verify.VerifyCommand;
import io.questdb.kafka.text.Text;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;

/** The command line's entry point. */
@Command(
    name = "questdb-kafka-sink",
    description = "Sets up, checks and repairs the Kafka sink for QuestDB.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:Done",
      "1:Messages are rejected, rows are wrong, or there is a problem",
      "2:A mistake in the arguments or the config, or a server is out of reach"
    })
public final class Main {
  private static final int TROUBLE = 2;

  @Command(name = "dead-letters", description = "Explains and replays a dead letter topic.")
  private static final class DeadLetterCommands {}

  private Main() {}

  public static void main(String[] args) {
    // System.out would swallow the error of a full disk.
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    System.exit(
        run(new Terminal(System.in, out, System.err, Terminal.outputIsTerminal(), args), args));
  }

  /** Runs a command with no terminal, and returns its exit status. */
  public static int run(InputStream in, OutputStream out, OutputStream err, String... args) {
    return run(new Terminal(in, out, err, false, args), args);
  }

  private static int run(Terminal terminal, String... args) {
    CommandLine deadLetters =
        command(new DeadLetterCommands())
            .addSubcommand(command(new SummaryCommand(terminal)))
            .addSubcommand(command(new ReplayCommand(terminal)));
    CommandLine commands =
        command(new Main())
            .addSubcommand(command(new SuggestCommand(terminal)))
            .addSubcommand(command(new PreviewCommand(terminal)))
            .addSubcommand(command(new VerifyCommand(terminal)))
            .addSubcommand(command(new RebuildCommand(terminal)))
            .addSubcommand(command(new StatusCommand(terminal)))
            .addSubcommand(command(new RollupsCommand(terminal)))
            .addSubcommand(command(new DashboardCommand(terminal)))
            .addSubcommand(command(new CurrentCommand(terminal)))
            .addSubcommand(deadLetters);
    boolean json = List.of(args).contains("--json");
    commands
        .setOut(terminal.out)
        .setErr(terminal.err)
        .setExpandAtFiles(false)
        .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
        .setParameterExceptionHandler(
            (e, given) -> fail(terminal, json, Errors.ofArguments(e, List.of(given))))
        .setExecutionExceptionHandler((e, command, parsed) -> fail(terminal, json, Errors.of(e)));
    try {
      int status = commands.execute(args);
      if (status != TROUBLE) {
        terminal.flush();
      }
      return status;
    } catch (CliException | Error e) {
      // A library that cannot unpack its native code onto a full disk throws an Error.
      return fail(terminal, json, Errors.of(e));
    } finally {
      terminal.out.flush();
    }
  }

  private static CommandLine command(Object command) {
    CommandLine line = new CommandLine(command);
    line.getCommandSpec()
        .mixinStandardHelpOptions(true)
        .version(new QuestDBSinkConnector().version());
    return line;
  }

  private static int fail(Terminal terminal, boolean json, String message) {
    String line =
        Text.oneLine(terminal.secrets.hide(message).replaceAll("\\s*\\R\\s*", "; "), 2000);
    terminal.endProgress();
    if (json) {
      terminal.printJson(Map.of("error", line));
    }
    terminal.out.flush();
    terminal.err.println("error: " + line);
    return TROUBLE;
  }
}
