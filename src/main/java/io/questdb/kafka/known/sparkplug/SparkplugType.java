package io.questdb.kafka.known.sparkplug;

import io.questdb.kafka.value.Value;
import org.jspecify.annotations.Nullable;

/** Sparkplug B's datatypes, with the names and in the order of its specification. */
enum SparkplugType {
  Unknown,
  Int8(1),
  Int16(2),
  Int32(4),
  Int64(8),
  UInt8(1),
  UInt16(2),
  UInt32(4),
  UInt64(8),
  Float(4),
  Double(8),
  Boolean,
  String,
  DateTime(8),
  Text,
  UUID,
  DataSet,
  Bytes,
  File,
  Template,
  PropertySet,
  PropertySetList,
  Int8Array(Int8),
  Int16Array(Int16),
  Int32Array(Int32),
  Int64Array(Int64),
  UInt8Array(UInt8),
  UInt16Array(UInt16),
  UInt32Array(UInt32),
  UInt64Array(UInt64),
  FloatArray(Float),
  DoubleArray(Double),
  BooleanArray(Boolean),
  StringArray(String),
  DateTimeArray(DateTime);

  private static final SparkplugType[] ALL = values();

  /** The bytes of a number. */
  final int width;

  final @Nullable SparkplugType element;

  SparkplugType() {
    this(0);
  }

  SparkplugType(int width) {
    this.width = width;
    element = null;
  }

  SparkplugType(SparkplugType element) {
    width = 0;
    this.element = element;
  }

  static SparkplugType of(long number) {
    if (number < 0 || number >= ALL.length) {
      throw new IllegalArgumentException("the datatype " + number + " is unknown");
    }
    return ALL[(int) number];
  }

  /** Signed numbers travel in unsigned fields, extended to the field's width or not. */
  Value integer(long bits) {
    return switch (this) {
      case Int8, Int16, Int32, Int64, DateTime -> {
        int unused = Long.SIZE - width * Byte.SIZE;
        yield Value.ofWhole(bits << unused >> unused, null);
      }
      default -> Value.ofUnsigned(bits, null);
    };
  }
}
