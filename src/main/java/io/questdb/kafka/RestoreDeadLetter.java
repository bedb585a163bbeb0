package io.questdb.kafka;

import io.questdb.kafka.record.ErrorContext;
import io.questdb.kafka.record.Headers;
import io.questdb.kafka.record.Origin;
import io.questdb.kafka.value.ValueText;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.jspecify.annotations.Nullable;

/**
 * Makes a dead letter the record that it was, for the transforms after this one and for the task.
 * Other connectors' dead letters are dropped. {@code dead-letters replay} sets it up.
 */
public final class RestoreDeadLetter implements Transformation<SinkRecord>, Versioned {
  private static final String CONNECTOR = "connector";

  private String connector = "";

  @Override
  public String version() {
    return Version.NUMBER;
  }

  @Override
  public ConfigDef config() {
    return new ConfigDef()
        .define(
            CONNECTOR,
            ConfigDef.Type.STRING,
            ConfigDef.Importance.HIGH,
            "The connector that rejected the records.");
  }

  @Override
  public void configure(Map<String, ?> config) {
    connector = new AbstractConfig(config(), config, false).getString(CONNECTOR);
  }

  @Override
  public @Nullable SinkRecord apply(SinkRecord letter) {
    List<Header> headers = StreamSupport.stream(letter.headers().spliterator(), false).toList();
    ErrorContext context =
        ErrorContext.of(
                connector,
                headers.stream()
                    .map(
                        header ->
                            Map.entry(header.key(), ValueText.of(Headers.value(letter, header))))
                    .toList())
            .orElse(null);
    if (context == null) {
      return null;
    }
    Origin origin = context.origin();
    SinkRecord restored =
        new SinkRecord(
            origin.topic(),
            origin.partition(),
            letter.keySchema(),
            letter.key(),
            letter.valueSchema(),
            letter.value(),
            origin.offset(),
            letter.timestamp(),
            letter.timestampType(),
            headers.subList(0, context.start()));
    restored.headers().addString(Origin.HEADER, origin.toString());
    return restored;
  }

  @Override
  public void close() {}
}
