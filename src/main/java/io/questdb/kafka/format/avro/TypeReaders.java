package io.questdb.kafka.format.avro;

import io.questdb.kafka.config.Defaults;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.Value;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Makes the readers for the types of one schema. They keep no part of it. */
final class TypeReaders {
  private final AvroLogicalTypes logicalTypes;

  /** The readers of named types, which a schema may use many times, and inside themselves. */
  private final Map<String, TypeReader> named = new HashMap<>();

  /** A chain of records that name each other can be longer than the stack is deep. */
  private final Deque<Runnable> unfinishedRecords = new ArrayDeque<>();

  TypeReaders(Defaults defaults) {
    logicalTypes = new AvroLogicalTypes(defaults);
  }

  /** A union at the top lists a topic's kinds of message, so its branch is the message. */
  TypeReader ofDatum(Schema schema) {
    TypeReader reader = schema.isUnion() ? union(schema.getTypes(), false) : of(schema);
    while (!unfinishedRecords.isEmpty()) {
      unfinishedRecords.remove().run();
    }
    return reader;
  }

  private TypeReader of(Schema schema) {
    return switch (schema.getType()) {
      case RECORD, ENUM, FIXED ->
          named.computeIfAbsent(
              schema.getFullName(), name -> logicalTypes.apply(schema, plain(schema)));
      default -> logicalTypes.apply(schema, plain(schema));
    };
  }

  private TypeReader plain(Schema schema) {
    return switch (schema.getType()) {
      case NULL -> (in, depth) -> Value.ofNull();
      case BOOLEAN -> (in, depth) -> Value.ofBoolean(in.readBoolean());
      case INT -> (in, depth) -> Value.ofWhole(in.decoder.readInt(), ColumnType.LONG);
      case LONG -> (in, depth) -> Value.ofWhole(in.decoder.readLong(), ColumnType.LONG);
      case FLOAT ->
          (in, depth) -> Value.ofFloat(in.decoder.readFloat()).forColumnOf(ColumnType.DOUBLE);
      case DOUBLE ->
          (in, depth) ->
              Value.ofDouble(in.decoder.readDouble(), null).forColumnOf(ColumnType.DOUBLE);
      case STRING -> (in, depth) -> Value.ofText(in.readString(), null);
      case BYTES -> (in, depth) -> Value.ofBytes(in.meter.count(in.readBytes()));
      case FIXED -> fixed(schema.getFixedSize());
      case ENUM -> symbol(List.copyOf(schema.getEnumSymbols()));
      case ARRAY -> array(of(schema.getElementType()));
      case MAP -> map(of(schema.getValueType()));
      case RECORD -> record(schema.getFields());
      case UNION ->
          union(schema.getTypes(), schema.getTypes().stream().filter(b -> !isNull(b)).count() > 1);
    };
  }

  private static TypeReader fixed(int size) {
    return (in, depth) -> Value.ofBytes(in.meter.count(in.readFixed(size)));
  }

  private static TypeReader symbol(List<String> symbols) {
    return (in, depth) ->
        Value.ofText(in.meter.count(symbols.get(in.readIndex(symbols.size()))), ColumnType.SYMBOL);
  }

  private static TypeReader array(TypeReader element) {
    return (in, depth) -> {
      in.limits.checkDepth(depth);
      Value.Members elements = new Value.Members();
      for (long left = in.decoder.readArrayStart();
          left > 0;
          left = left > 1 ? left - 1 : in.decoder.arrayNext()) {
        in.limits.countValue();
        elements.add("", element.read(in, depth + 1));
      }
      return elements.as(Value.Kind.ARRAY);
    };
  }

  private static TypeReader map(TypeReader value) {
    return (in, depth) -> {
      in.limits.checkDepth(depth);
      Value.Members entries = new Value.Members();
      for (long left = in.decoder.readMapStart();
          left > 0;
          left = left > 1 ? left - 1 : in.decoder.mapNext()) {
        in.limits.countValue();
        entries.add(in.readString(), value.read(in, depth + 1));
      }
      return RepeatedKeys.refuseIn(entries.as(Value.Kind.OBJECT));
    };
  }

  private TypeReader record(List<Schema.Field> fields) {
    String[] names = fields.stream().map(Schema.Field::name).toArray(String[]::new);
    long namesLength = Stream.of(names).mapToLong(String::length).sum();
    TypeReader[] types = new TypeReader[names.length];
    unfinishedRecords.add(() -> Arrays.setAll(types, i -> of(fields.get(i).schema())));
    return (in, depth) -> {
      in.limits.checkDepth(depth);
      in.meter.add(namesLength);
      Value.Members members = new Value.Members();
      for (int i = 0; i < types.length; i++) {
        in.limits.countValue();
        members.add(names[i], types[i].read(in, depth + 1));
      }
      return members.as(Value.Kind.OBJECT);
    };
  }

  private TypeReader union(List<Schema> branches, boolean namesBranches) {
    boolean isBoolean =
        !namesBranches && branches.stream().anyMatch(b -> b.getType() == Schema.Type.BOOLEAN);
    TypeReader[] readers = new TypeReader[branches.size()];
    for (int i = 0; i < readers.length; i++) {
      Schema branch = branches.get(i);
      if (isNull(branch) && isBoolean) {
        // The type lets the row mark a null, which a BOOLEAN column cannot hold.
        readers[i] = (in, depth) -> Value.ofNull().forColumnOf(ColumnType.BOOLEAN);
      } else {
        readers[i] =
            namesBranches && !isNull(branch) ? under(branch.getName(), of(branch)) : of(branch);
      }
    }
    return (in, depth) -> readers[in.readIndex(readers.length)].read(in, depth);
  }

  /** A column has one type, so each branch gets a field of its own, as converters give it. */
  private static TypeReader under(String name, TypeReader branch) {
    return (in, depth) -> {
      in.limits.countValue();
      in.meter.add(name.length());
      Value.Members only = new Value.Members();
      only.add(name, branch.read(in, depth + 1));
      return only.as(Value.Kind.OBJECT);
    };
  }

  private static boolean isNull(Schema schema) {
    return schema.getType() == Schema.Type.NULL;
  }
}
