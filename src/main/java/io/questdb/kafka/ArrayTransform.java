package io.questdb.kafka;

import io.questdb.kafka.message.ConnectReader;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.transforms.Transformation;
import org.jspecify.annotations.Nullable;

/** What both transforms do: replace an array of objects with arrays of their numbers. */
abstract class ArrayTransform<R extends ConnectRecord<R>> implements Transformation<R>, Versioned {
  private static final String MAPPINGS = "mappings";

  /** Whether the fields' arrays become the rows of one target, and not a target each. */
  private final boolean stacked;

  private List<ArrayMapping> mappings = List.of();
  private @Nullable Schema lastSource;
  private @Nullable Schema lastResult;

  ArrayTransform(boolean stacked) {
    this.stacked = stacked;
  }

  @Override
  public String version() {
    return Version.NUMBER;
  }

  @Override
  public ConfigDef config() {
    return new ConfigDef()
        .define(
            MAPPINGS,
            ConfigDef.Type.STRING,
            ConfigDef.NO_DEFAULT_VALUE,
            (name, value) -> ArrayMapping.parseAll(name, Objects.toString(value, ""), stacked),
            ConfigDef.Importance.HIGH,
            "Entries such as " + ArrayMapping.example(stacked) + ", separated by semicolons.");
  }

  @Override
  public void configure(Map<String, ?> config) {
    mappings =
        ArrayMapping.parseAll(
            MAPPINGS, new AbstractConfig(config(), config, false).getString(MAPPINGS), stacked);
  }

  @Override
  public R apply(R record) {
    if (record.value() == null) {
      return record;
    }
    Map<Object, @Nullable Object> fields = fields(record.value(), "The record's value");
    Map<String, Object> arrays = new LinkedHashMap<>();
    for (ArrayMapping mapping : mappings) {
      List<List<Double>> rows = rows(fields.get(mapping.source()), mapping);
      for (int i = 0; i < mapping.targets().size() && !rows.isEmpty(); i++) {
        arrays.put(mapping.targets().get(i), stacked ? rows : rows.get(i));
      }
    }
    mappings.forEach(mapping -> fields.remove(mapping.source()));
    fields.putAll(arrays);

    Schema schema = null;
    Object value = fields;
    if (record.value() instanceof Struct source) {
      schema = schema(source.schema());
      Struct struct = new Struct(schema);
      for (Field field : schema.fields()) {
        boolean skipped = isTarget(field.name()) && !arrays.containsKey(field.name());
        struct.put(field, skipped ? null : fields.get(field.name()));
      }
      value = struct;
    }
    return record.newRecord(
        record.topic(),
        record.kafkaPartition(),
        record.keySchema(),
        record.key(),
        schema,
        value,
        record.timestamp());
  }

  @Override
  public void close() {}

  /** One row for each of the mapping's fields, or none for a missing or empty source. */
  private static List<List<Double>> rows(@Nullable Object source, ArrayMapping mapping) {
    if (source != null && !(source instanceof List<?>)) {
      throw new DataException("Field " + Text.quote(mapping.source()) + " is not an array.");
    }
    List<List<Double>> rows = new ArrayList<>();
    for (Object element : source == null ? List.of() : (List<?>) source) {
      Map<Object, @Nullable Object> fields = fields(element, "An element of " + mapping.source());
      for (int i = 0; i < mapping.fields().size(); i++) {
        if (i == rows.size()) {
          rows.add(new ArrayList<>());
        }
        String name = mapping.fields().get(i);
        rows.get(i).add(number(fields.get(name), mapping.source(), name));
      }
    }
    return rows;
  }

  private static double number(@Nullable Object value, String source, String field) {
    String text = String.valueOf(value);
    try {
      return ConnectReader.toDouble(value == null ? text : value);
    } catch (TypeMismatchException e) {
      throw new DataException(
          "Field "
              + Text.quote(source + "." + field)
              + " has the value "
              + Text.quote(text)
              + ": "
              + e.getMessage()
              + ". Check the transform's mappings.");
    }
  }

  private static Map<Object, @Nullable Object> fields(@Nullable Object value, String what) {
    Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      fields.putAll(map);
    } else if (value instanceof Struct struct) {
      for (Field field : struct.schema().fields()) {
        fields.put(field.name(), ConnectReader.fieldValue(struct, field));
      }
    } else {
      throw new DataException(
          what
              + " is not an object. The transform needs a converter that parses the message, such"
              + " as JsonConverter.");
    }
    return fields;
  }

  private Schema schema(Schema source) {
    if (lastResult == null || !source.equals(lastSource)) {
      SchemaBuilder result = SchemaBuilder.struct().name(source.name());
      for (Field field : source.fields()) {
        if (!isTarget(field.name())
            && mappings.stream().noneMatch(m -> m.source().equals(field.name()))) {
          result.field(field.name(), field.schema());
        }
      }
      Schema element =
          stacked ? SchemaBuilder.array(Schema.FLOAT64_SCHEMA).build() : Schema.FLOAT64_SCHEMA;
      mappings.forEach(
          m ->
              m.targets()
                  .forEach(
                      target ->
                          result.field(target, SchemaBuilder.array(element).optional().build())));
      lastSource = source;
      lastResult = result.build();
    }
    return lastResult;
  }

  private boolean isTarget(String name) {
    return mappings.stream().anyMatch(mapping -> mapping.targets().contains(name));
  }
}
