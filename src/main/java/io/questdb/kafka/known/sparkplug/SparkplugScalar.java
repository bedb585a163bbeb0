package io.questdb.kafka.known.sparkplug;

import static com.google.protobuf.WireFormat.FieldType.BOOL;
import static com.google.protobuf.WireFormat.FieldType.DOUBLE;
import static com.google.protobuf.WireFormat.FieldType.FLOAT;
import static com.google.protobuf.WireFormat.FieldType.STRING;
import static com.google.protobuf.WireFormat.FieldType.UINT32;
import static com.google.protobuf.WireFormat.FieldType.UINT64;
import static io.questdb.kafka.known.proto.ProtoField.field;

import io.questdb.kafka.known.proto.Proto;
import io.questdb.kafka.known.proto.ProtoField;
import io.questdb.kafka.value.Value;
import java.util.stream.Stream;

/** The six fields in which a metric, property, parameter or cell has a plain value. */
record SparkplugScalar(
    ProtoField int32,
    ProtoField int64,
    ProtoField float32,
    ProtoField float64,
    ProtoField bool,
    ProtoField string) {
  static SparkplugScalar from(int number) {
    return new SparkplugScalar(
        field(number, "int_value", UINT32),
        field(number + 1, "long_value", UINT64),
        field(number + 2, "float_value", FLOAT),
        field(number + 3, "double_value", DOUBLE),
        field(number + 4, "boolean_value", BOOL),
        field(number + 5, "string_value", STRING));
  }

  Value read(Proto owner, SparkplugType type) {
    if (owner.has(int32)) {
      int bits = (int) owner.whole(int32);
      return type.integer(type == SparkplugType.Int64 ? bits : Integer.toUnsignedLong(bits));
    } else if (owner.has(int64)) {
      return type.integer(owner.whole(int64));
    } else if (owner.has(float32)) {
      return Value.ofFloat((float) owner.real(float32));
    } else if (owner.has(float64)) {
      return Value.ofDouble(owner.real(float64), null);
    } else if (owner.has(bool)) {
      return Value.ofBoolean(owner.whole(bool) != 0);
    }
    return owner.has(string) ? Value.ofText(owner.text(string), null) : Value.ofNull();
  }

  /** Whether it is an integer that would be negative if its type were signed. */
  boolean hasTopBit(Proto owner) {
    return (int) owner.whole(int32) < 0 || owner.whole(int64) < 0;
  }

  Stream<ProtoField> fields() {
    return Stream.of(int32, int64, float32, float64, bool, string);
  }
}
