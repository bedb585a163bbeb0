package io.questdb.kafka.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.ilp.IlpRowWriter;
import io.questdb.kafka.mapping.Conversion;
import io.questdb.kafka.mapping.RecordConverter;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Warnings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * Tasks that each get a record whose values take a fifth of the heap. Unless they take the turns of
 * {@link ParseLimits}, the heap runs out.
 */
public final class LargeRecordsAtOnce {
  private static final int TASKS = 12;
  private static final byte[] MESSAGE =
      ("{\"a\":[" + "\"x\",".repeat(600_000) + "1]}").getBytes(UTF_8);
  private static final CyclicBarrier START = new CyclicBarrier(TASKS);

  private LargeRecordsAtOnce() {}

  public static void main(String[] args) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(TASKS);
    try {
      Callable<Conversion> task = LargeRecordsAtOnce::convert;
      for (Future<Conversion> result : threads.invokeAll(Collections.nCopies(TASKS, task))) {
        assertThat(result.get()).isInstanceOf(Conversion.Rows.class);
      }
    } finally {
      threads.shutdown();
    }
    System.out.println("The heap held");
  }

  private static Conversion convert() throws Exception {
    RecordConverter converter =
        new RecordConverter(
            SinkConfig.of(Map.of("host", "unused", "value.format", "json")),
            new IlpRowWriter(),
            () -> 1 << 20,
            () -> 0,
            new Warnings(warning -> {}));
    converter.learn(List.of(Table.empty("t", Table.Kind.ABSENT, ServerCapabilities.LATEST)));
    SinkRecord record =
        new SinkRecord("t", 0, null, null, null, MESSAGE, 0, 1L, TimestampType.CREATE_TIME);
    START.await();
    Conversion result;
    do {
      result = converter.convert(record);
    } while (result instanceof Conversion.Postponed);
    return result;
  }
}
