package io.questdb.kafka.cli.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a CSV file into a message for each row, which a quoted line break does not end. The header
 * and the title above it are one message, as they are in a record that holds a whole file.
 */
final class CsvFile implements MessageFile {
  private final PushbackInputStream in;
  private final CsvLayout layout;
  private boolean isAtTitle;

  CsvFile(InputStream in, CsvLayout layout) {
    this.in = new PushbackInputStream(in);
    this.layout = layout;
    isAtTitle = layout.hasTitle() || layout.hasSepLine();
  }

  @Override
  public byte @Nullable [] next() throws IOException {
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    while (addLine(message)) {
      String text = message.toString(ISO_8859_1);
      if (text.isBlank()) {
        message.reset();
      } else if (isAtTitle
          && CsvLayout.of(text, layout.delimiter()).lines().size() <= layout.header()) {
        message.write('\n');
      } else {
        break;
      }
    }
    isAtTitle = false;
    return message.size() == 0 ? null : message.toByteArray();
  }

  /** Without its line end. False if the file has ended. */
  private boolean addLine(ByteArrayOutputStream message) throws IOException {
    boolean quoted = false;
    boolean mayOpenQuote = true;
    for (int c = in.read(); c >= 0; c = in.read()) {
      if (!quoted && (c == '\n' || c == '\r')) {
        return true;
      } else if (c == '"' && (quoted || mayOpenQuote)) {
        // A doubled quote closes the field and opens it again.
        quoted = !quoted;
        mayOpenQuote = true;
      } else {
        mayOpenQuote = c == layout.delimiter() || (mayOpenQuote && c == ' ');
      }
      message.write(c);
      MessageFile.checkSize(message.size());
    }
    return false;
  }
}
