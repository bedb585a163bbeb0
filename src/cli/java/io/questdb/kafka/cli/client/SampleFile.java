package io.questdb.kafka.cli.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.ValueFormat;
import io.questdb.kafka.format.Guess;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a file of samples into its messages, in the way that their format asks for. */
public final class SampleFile {

  private static final byte[] BOM = "\ufeff".getBytes(UTF_8);

  private static final int AVRO_MAGIC_BYTES = 4;

  private SampleFile() {}

  /** Without a config, the file's start shows whether it is CSV. */
  public static MessageFile open(InputStream stream, @Nullable FieldConfig config)
      throws IOException {
    BufferedInputStream in = new BufferedInputStream(stream);
    byte[] start = peek(in, BOM.length);
    if (Arrays.equals(start, BOM)) {
      in.skipNBytes(BOM.length);
    } else if (new String(start, ISO_8859_1).matches("(?s)(\\xff\\xfe|\\xfe\\xff).*")) {
      throw new CliException("The file is UTF-16. Save it as UTF-8");
    }
    if (config == null
        ? Guess.of(peek(in, AVRO_MAGIC_BYTES)) == Guess.AVRO
        : config.format() == ValueFormat.AVRO) {
      return whole(in);
    } else if (config == null) {
      String head = start.length > 0 && start[0] == '{' ? "" : head(in);
      return CsvLayout.isCsv(head)
          ? new CsvFile(in, CsvLayout.of(head))
          : new DocumentFile(in, false);
    } else if (config.format() != ValueFormat.CSV) {
      return new DocumentFile(
          in,
          config.splitField().equals(".")
              || config.jq().matches("(?s)[^|]*(?<![\\w\"\\])])\\.\\[.*"));
    } else if (config.payload().csvColumns().isEmpty()) {
      return whole(in);
    }
    return new CsvFile(in, CsvLayout.of(head(in), config.payload().csvDelimiter()));
  }

  /** No more than is needed, since the stream may be a pipe from a slow topic. */
  private static String head(BufferedInputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    in.mark(CsvLayout.HEAD);
    for (int c, lines = 0;
        lines < CsvLayout.HEAD_LINES && head.length() < CsvLayout.HEAD && (c = in.read()) >= 0; ) {
      head.append((char) c);
      lines += c == '\n' ? 1 : 0;
    }
    in.reset();
    return head.toString();
  }

  /** For Avro, and for CSV whose records each start with their header. */
  private static MessageFile whole(InputStream in) {
    return () -> {
      byte[] bytes = in.readNBytes(MessageFile.MAX_MESSAGE + 1);
      MessageFile.checkSize(bytes.length);
      return bytes.length == 0 ? null : bytes;
    };
  }

  private static byte[] peek(BufferedInputStream in, int length) throws IOException {
    in.mark(length);
    byte[] bytes = in.readNBytes(length);
    in.reset();
    return bytes;
  }
}
