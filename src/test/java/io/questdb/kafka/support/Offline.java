package io.questdb.kafka.support;

import io.questdb.kafka.cli.pipeline.DryRun;
import io.questdb.kafka.config.SinkConfig;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;

/** Maps messages to rows with no server. */
public final class Offline {
  public final Records records;
  public final DryRun dryRun;

  public Offline(Map<String, String> options) {
    Map<String, String> config = new HashMap<>(options);
    config.putIfAbsent("client.conf.string", "http::addr=127.0.0.1:1;");
    records = new Records("t", config);
    dryRun = DryRun.offline(SinkConfig.of(config));
  }

  public DryRun.Outcome convert(String message) {
    return dryRun.convert(records.next(null, records.convert(message)));
  }

  public DryRun.Outcome convert(Schema schema, Object value) {
    return dryRun.convert(records.next(null, new SchemaAndValue(schema, value)));
  }
}
