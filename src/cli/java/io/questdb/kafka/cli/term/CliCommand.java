package io.questdb.kafka.cli.term;

import java.util.concurrent.Callable;
import picocli.CommandLine.Option;

/** What every command has. */
public abstract class CliCommand implements Callable<Integer> {
  @Option(names = "--json", order = 99, description = "Print JSON.")
  public boolean json;

  protected final Terminal terminal;

  protected CliCommand(Terminal terminal) {
    this.terminal = terminal;
  }
}
