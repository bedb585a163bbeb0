package io.questdb.kafka.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.ilp.IlpRowWriter;
import io.questdb.kafka.mapping.Conversion;
import io.questdb.kafka.mapping.RecordConverter;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Warnings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * {@code mvn -q -Pjmh}: from a record to its line. With "connect", the converter has run before.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class RowBenchmark {
  private static final int RECORDS = 1000;

  @Param public Shape shape;

  @Param({"json", "connect"})
  public String format;

  private List<SinkRecord> records;
  private final IlpRowWriter lines = new IlpRowWriter();
  private RecordConverter converter;

  @Setup
  public void prepare() {
    JsonConverter json = new JsonConverter();
    json.configure(Map.of("schemas.enable", "false"), false);
    Shape.Messages messages = shape.messages();
    records =
        IntStream.range(0, RECORDS)
            .mapToObj(i -> messages.json(i, 0))
            .map(message -> message.getBytes(UTF_8))
            .map(bytes -> format.equals("json") ? bytes : json.toConnectData("t", bytes).value())
            .map(value -> new SinkRecord("t", 0, null, null, null, value, 0))
            .toList();
    SinkConfig config =
        SinkConfig.of(
            Map.of(
                "host", "unused",
                "value.format", format,
                "timestamp.field.name", "ts",
                "symbols", "device,site",
                "dedup.keys", "device"));
    converter =
        new RecordConverter(config, lines, () -> 4 << 20, () -> 0, new Warnings(warning -> {}));
    converter.learn(List.of(Table.empty("t", Table.Kind.ABSENT, ServerCapabilities.LATEST)));
  }

  @Benchmark
  @OperationsPerInvocation(RECORDS)
  public int recordToRow() {
    int bytes = 0;
    for (SinkRecord record : records) {
      bytes += ((Conversion.Rows) converter.convert(record)).count() * lines.size();
    }
    return bytes;
  }
}
