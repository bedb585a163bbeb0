package io.questdb.kafka.cli.term;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes each control character but the line break as JSON's escape for it, which suits text and
 * JSON alike. It also keeps a failure, which a PrintWriter would swallow.
 */
final class SafeWriter extends Writer {
  /** Stands for ESC in the terminal's own sequences. No message or name can foresee it. */
  static final String ESC = UUID.randomUUID().toString();

  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069&&[^\n]]");

  private final Writer target;
  @Nullable IOException failure;

  SafeWriter(OutputStream target) {
    this.target = new OutputStreamWriter(target, UTF_8);
  }

  @Override
  public void write(char[] chars, int offset, int length) {
    String text = new String(chars, offset, length).replace(System.lineSeparator(), "\n");
    try {
      target.write(
          CONTROL
              .matcher(text)
              .replaceAll(c -> String.format(Locale.ROOT, "\\\\u%04x", (int) c.group().charAt(0)))
              .replace(ESC, "\u001b"));
    } catch (IOException e) {
      failure = e;
    }
  }

  @Override
  public void flush() {
    try {
      target.flush();
    } catch (IOException e) {
      failure = e;
    }
  }

  @Override
  public void close() {
    flush();
  }
}
