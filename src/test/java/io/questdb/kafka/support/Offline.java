package io.questdb.kafka.support;

import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.mapping.Conversion;
import io.questdb.kafka.value.Rejection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.sink.SinkRecord;

/** Maps messages to rows with no server. */
public final class Offline {
  /** A skipped record has neither rows nor a rejection. */
  public record Outcome(List<RowCollector.Row> rows, Rejection rejection) {}

  public final Records records;
  public final Pipeline pipeline;
  private final RowCollector rows = new RowCollector();

  public Offline(Map<String, String> options) {
    Map<String, String> config = new HashMap<>(options);
    config.putIfAbsent("client.conf.string", "http::addr=127.0.0.1:1;");
    records = new Records("t", config);
    pipeline = new Pipeline(SinkConfig.of(config), null, rows, false);
  }

  public Outcome convert(String message) {
    return convert(records.next(null, message));
  }

  public Outcome convert(Schema schema, Object value) {
    return convert(records.next(null, new SchemaAndValue(schema, value)));
  }

  public Outcome convert(SinkRecord record) {
    return pipeline.convert(record) instanceof Conversion.Rejected rejected
        ? new Outcome(List.of(), rejected.reason())
        : new Outcome(rows.rows(), null);
  }
}
