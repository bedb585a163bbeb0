package io.questdb.kafka.support;

import io.questdb.kafka.config.Column;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.row.Conversion;
import io.questdb.kafka.row.RecordConverter;
import io.questdb.kafka.row.Server;
import io.questdb.kafka.row.Table;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.connect.sink.SinkRecord;

/** For code that makes rows and sends none. */
public final class Offline {
  private static final Server SERVER = new Server(3, 127, true);

  private Offline() {}

  /** The table that the record would create, keyed by its fields ts and device. */
  public static Table tableFor(SinkConfig config, SinkRecord record) {
    RecordConverter converter = new RecordConverter(config);
    converter.learn(Table.absent(record.topic(), SERVER));
    Conversion.NeedsChange first = (Conversion.NeedsChange) converter.convert(record, table -> {});
    Map<String, Column> columns =
        first.change().columns().stream().collect(Collectors.toMap(Column::key, column -> column));
    return new Table(
        record.topic(), Table.Kind.WAL, 1, columns, "ts", Set.of("ts", "device"), SERVER);
  }
}
