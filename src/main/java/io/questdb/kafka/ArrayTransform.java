package io.questdb.kafka;

import io.questdb.kafka.format.connect.ConnectReader;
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

  private final boolean onKey;
  private List<ArrayMapping> mappings = List.of();
  private @Nullable Schema lastSource;
  private @Nullable Schema lastResult;

  ArrayTransform(boolean stacked, boolean onKey) {
    this.onKey = onKey;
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
    Object input = onKey ? record.key() : record.value();
    if (input == null) {
      return record;
    }
    Map<Object, @Nullable Object> fields =
        withArrays(fields(input, onKey ? "The record's key" : "The record's value"));
    Schema schema = null;
    Object output = fields;
    if (input instanceof Struct source) {
      schema = schema(source.schema());
      Struct struct = new Struct(schema);
      schema.fields().forEach(field -> struct.put(field, fields.get(field.name())));
      output = struct;
    }
    return onKey
        ? record.newRecord(
            record.topic(),
            record.kafkaPartition(),
            schema,
            output,
            record.valueSchema(),
            record.value(),
            record.timestamp())
        : record.newRecord(
            record.topic(),
            record.kafkaPartition(),
            record.keySchema(),
            record.key(),
            schema,
            output,
            record.timestamp());
  }

  /**
   * A mapping whose source is absent changes nothing. One whose source is empty leaves no target.
   */
  private Map<Object, @Nullable Object> withArrays(Map<Object, @Nullable Object> input) {
    Map<Object, @Nullable Object> output = new LinkedHashMap<>(input);
    List<ArrayMapping> present =
        mappings.stream().filter(m -> input.containsKey(m.source())).toList();
    for (ArrayMapping mapping : present) {
      output.remove(mapping.source());
      mapping.targets().forEach(output::remove);
    }
    for (ArrayMapping mapping : present) {
      List<List<Double>> rows = rows(input.get(mapping.source()), mapping);
      for (int i = 0; i < mapping.targets().size() && !rows.isEmpty(); i++) {
        output.put(mapping.targets().get(i), stacked ? rows : rows.get(i));
      }
    }
    return output;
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
      Map<Object, @Nullable Object> fields =
          element instanceof List<?> pair
              ? byPosition(pair, mapping.fields())
              : fields(element, "An element of " + mapping.source());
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

  private static Map<Object, @Nullable Object> byPosition(List<?> values, List<String> names) {
    Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(values.size(), names.size()); i++) {
      fields.put(names.get(i), values.get(i));
    }
    return fields;
  }

  private static double number(@Nullable Object value, String source, String field) {
    String text = String.valueOf(value);
    try {
      return ConnectReader.toDouble(value == null ? text : value);
    } catch (TypeMismatchException e) {
      throw new DataException(
          "Field %s has the value %s: %s. Check the transform's mappings."
              .formatted(Text.quote(source + "." + field), Text.quote(text), e.getMessage()));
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
      SchemaBuilder result =
          SchemaBuilder.struct().name(source.name()).version(source.version()).doc(source.doc());
      if (source.parameters() != null) {
        result.parameters(source.parameters());
      }
      if (source.isOptional()) {
        result.optional();
      }
      List<ArrayMapping> present =
          mappings.stream().filter(m -> source.field(m.source()) != null).toList();
      for (Field field : source.fields()) {
        if (present.stream()
            .noneMatch(
                m -> m.source().equals(field.name()) || m.targets().contains(field.name()))) {
          result.field(field.name(), field.schema());
        }
      }
      Schema element =
          stacked ? SchemaBuilder.array(Schema.FLOAT64_SCHEMA).build() : Schema.FLOAT64_SCHEMA;
      for (ArrayMapping mapping : present) {
        for (String target : mapping.targets()) {
          result.field(target, SchemaBuilder.array(element).optional().build());
        }
      }
      lastSource = source;
      lastResult = result.build();
    }
    return lastResult;
  }
}
