package io.questdb.kafka.config.connection;

import io.questdb.client.std.Os;
import io.questdb.client.std.ex.FatalError;
import io.questdb.kafka.text.Text;

/** questdb-client's native library, which even its parser of client strings needs. */
public final class NativeLibrary {
  private NativeLibrary() {}

  public static void require() {
    try {
      Os.init();
    } catch (FatalError | LinkageError e) {
      throw new IllegalArgumentException(
          "questdb-client cannot load its native library on this worker. It needs glibc, which"
              + " Alpine lacks, and a java.io.tmpdir that is writable and not mounted noexec. Add"
              + " -Djava.io.tmpdir=<such a folder> to KAFKA_OPTS, or unpack this platform's file"
              + " from io/questdb/client/bin in the plugin jar and add -Dquestdb.libs.dir=<its"
              + " folder>. Then restart the worker. The cause: "
              + Text.oneLine(e.toString(), 300),
          e);
    }
  }
}
