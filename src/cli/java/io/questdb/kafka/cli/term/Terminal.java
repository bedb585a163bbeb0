package io.questdb.kafka.cli.term;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;

/** A command's streams, and what the screen behind them can do. */
public final class Terminal {
  public static final ObjectMapper JSON = JsonMapper.builder().build();

  private static final long PROGRESS_INTERVAL = MILLISECONDS.toNanos(1000);
  private static final String CSI = SafeWriter.ESC + "[";
  private static final String CLEAR_LINE = CSI + "G" + CSI + "K";

  public final InputStream in;
  public final PrintWriter out;
  public final PrintWriter err;
  public final boolean interactive;
  public final Secrets secrets;
  private final SafeWriter output;
  private long lastProgress = System.nanoTime();
  private boolean progressShown;

  public Terminal(
      InputStream in,
      OutputStream out,
      OutputStream err,
      boolean interactive,
      String... arguments) {
    this.in = in;
    this.output = new SafeWriter(out);
    this.out = new PrintWriter(output, false);
    this.err = new PrintWriter(new SafeWriter(err), true);
    this.interactive = interactive;
    this.secrets = new Secrets(List.of(arguments));
  }

  /** Throws if any output so far could not be written, as on a full disk. */
  public void flush() {
    out.flush();
    if (output.failure != null) {
      throw new CliException("The output could not be written: " + output.failure.getMessage());
    }
  }

  public void clearScreen() {
    out.print(interactive ? CSI + "H" + CSI + "2J" : "");
  }

  /** Standard input is often a pipe here, so System.console() cannot tell. */
  public static boolean outputIsTerminal() {
    try {
      return Path.of("/proc/self/fd/1").toRealPath().toString().matches("/dev/(pts/|tty).*");
    } catch (IOException noProcOrAPipe) {
      return !Files.exists(Path.of("/proc/self")) && Ansi.AUTO.enabled();
    }
  }

  int width() {
    String columns = Objects.toString(System.getenv("COLUMNS"), "");
    if (columns.matches("\\d{2,4}")) {
      return Integer.parseInt(columns);
    }
    return interactive
        ? CommandSpec.create().usageMessage().autoWidth(true).width()
        : Integer.MAX_VALUE;
  }

  public boolean hasColour() {
    return interactive
        && System.getenv("NO_COLOR") == null
        && !"dumb".equals(System.getenv("TERM"));
  }

  public String bold(String text) {
    return styled("1", text);
  }

  public String red(String text) {
    return styled("31", text);
  }

  public String green(String text) {
    return styled("32", text);
  }

  private String styled(String code, String text) {
    return hasColour() ? CSI + code + "m" + text + CSI + "0m" : text;
  }

  /** Shown only once the work has taken a second, and then once a second. */
  public void progress(Supplier<String> text) {
    if (System.nanoTime() - lastProgress >= PROGRESS_INTERVAL) {
      lastProgress = System.nanoTime();
      progressShown = interactive;
      err.print(interactive ? CLEAR_LINE + text.get() : text.get() + "\n");
      err.flush();
    }
  }

  public void endProgress() {
    if (progressShown) {
      err.print(CLEAR_LINE);
      err.flush();
      progressShown = false;
    }
  }

  public void printJson(Object value) {
    out.println(JSON.valueToTree(value).toPrettyString());
  }

  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** For work whose progress would only disturb a screen. */
  public static Terminal silent() {
    return new Terminal(
        InputStream.nullInputStream(),
        OutputStream.nullOutputStream(),
        OutputStream.nullOutputStream(),
        false);
  }
}
