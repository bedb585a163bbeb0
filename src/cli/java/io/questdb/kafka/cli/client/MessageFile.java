package io.questdb.kafka.cli.client;

import io.questdb.kafka.cli.term.CliException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The messages of a file, in order. */
public interface MessageFile {
  int MAX_MESSAGE = 64 << 20;

  /** Null at the end. */
  byte @Nullable [] next() throws IOException;

  static void checkSize(int bytes) {
    if (bytes > MAX_MESSAGE) {
      throw new CliException(
          "A message is longer than "
              + (MAX_MESSAGE >> 20)
              + " MiB. Check that its brackets and quotes are closed, and that the file has a"
              + " message on each line");
    }
  }
}
