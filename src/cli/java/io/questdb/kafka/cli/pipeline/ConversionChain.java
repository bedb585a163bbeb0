package io.questdb.kafka.cli.pipeline;

import io.questdb.kafka.config.Options;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.worker.OriginalRecord;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.HeaderConverter;
import org.apache.kafka.connect.transforms.Transformation;
import org.apache.kafka.connect.transforms.predicates.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a worker does to a record before the task gets it: the config's converters and transforms.
 */
public final class ConversionChain {
  public static final String CONVERTER_FAILED = "converter-failed";
  public static final String TRANSFORM_FAILED = "transform-failed";

  private final Map<String, String> config;
  private final Plugins plugins;
  private final Converter keys;
  private final Converter values;
  private final HeaderConverter headers;
  private final List<UnaryOperator<@Nullable SinkRecord>> transforms;

  /** A converter or transform threw, so Connect would dead-letter the record itself. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    final String label;

    Failure(String label, RuntimeException e) {
      super(Text.oneLine(rootCause(e), 300));
      this.label = label;
    }

    private static String rootCause(Throwable e) {
      return e.getCause() == null
          ? Objects.toString(e.getMessage(), e.toString()).lines().findFirst().orElse("")
          : rootCause(e.getCause());
    }
  }

  /**
   * The worker's defaults are not known here, so converters that the config lacks are the usual
   * ones.
   */
  public ConversionChain(Map<String, String> options, Plugins plugins) {
    this.config = new HashMap<>(options);
    this.plugins = plugins;
    config.putIfAbsent("key.converter", "StringConverter");
    config.putIfAbsent("header.converter", "SimpleHeaderConverter");
    boolean raw =
        !config.getOrDefault(Options.VALUE_FORMAT, "connect").strip().equalsIgnoreCase("connect");
    if (config.putIfAbsent("value.converter", raw ? "ByteArrayConverter" : "JsonConverter")
        == null) {
      config.putIfAbsent("value.converter.schemas.enable", "false");
    }
    keys =
        create(
            "key.converter",
            Converter.class,
            converter -> converter.configure(under("key.converter."), true));
    values =
        create(
            "value.converter",
            Converter.class,
            converter -> converter.configure(under("value.converter."), false));
    config.put("header.converter.converter.type", "header");
    headers =
        create(
            "header.converter",
            HeaderConverter.class,
            converter -> converter.configure(under("header.converter.")));
    transforms =
        Arrays.stream(config.getOrDefault("transforms", "").split(","))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .map(this::transform)
            .toList();
  }

  /** Null if a transform drops the record. */
  @Nullable SinkRecord apply(ConsumerRecord<byte[], byte[]> source) throws Failure {
    SinkRecord record;
    try {
      record = convert(source);
    } catch (RuntimeException e) {
      throw new Failure(CONVERTER_FAILED, e);
    }
    try {
      for (UnaryOperator<@Nullable SinkRecord> transform : transforms) {
        record = record == null ? null : transform.apply(record);
      }
      return record == null ? null : OriginalRecord.attach(record, source);
    } catch (RuntimeException e) {
      throw new Failure(TRANSFORM_FAILED, e);
    }
  }

  private SinkRecord convert(ConsumerRecord<byte[], byte[]> source) {
    String topic = source.topic();
    SchemaAndValue key = keys.toConnectData(topic, source.headers(), source.key());
    SchemaAndValue value = values.toConnectData(topic, source.headers(), source.value());
    Long timestamp = source.timestamp() < 0 ? null : source.timestamp();
    SinkRecord record =
        new SinkRecord(
            topic,
            source.partition(),
            key.schema(),
            key.value(),
            value.schema(),
            value.value(),
            source.offset(),
            timestamp,
            source.timestampType());
    for (var header : source.headers()) {
      record
          .headers()
          .add(header.key(), headers.toConnectHeader(topic, header.key(), header.value()));
    }
    return record;
  }

  @SuppressWarnings("unchecked") // Every transform and predicate of a sink takes SinkRecords.
  private UnaryOperator<@Nullable SinkRecord> transform(String name) {
    String prefix = "transforms." + name + ".";
    Transformation<SinkRecord> transform =
        create(prefix + "type", Transformation.class, t -> t.configure(under(prefix)));
    String condition = config.get(prefix + "predicate");
    if (condition == null) {
      return transform::apply;
    }
    String own = "predicates." + condition + ".";
    Predicate<SinkRecord> predicate =
        create(own + "type", Predicate.class, p -> p.configure(under(own)));
    boolean negate = Boolean.parseBoolean(config.get(prefix + "negate"));
    return record -> predicate.test(record) != negate ? transform.apply(record) : record;
  }

  private <T> T create(String option, Class<T> type, Consumer<T> configure) {
    return plugins.create(option, config.getOrDefault(option, ""), type, configure);
  }

  private Map<String, Object> under(String prefix) {
    return new AbstractConfig(new ConfigDef(), config, false).originalsWithPrefix(prefix);
  }
}
