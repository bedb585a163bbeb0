package io.questdb.kafka.row;

import io.questdb.kafka.config.ColumnType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One node of a message, as both the JSON reader and the Connect reader deliver it. The members of
 * an object or array are a linked list, so that a message costs one small object per value.
 */
final class Value {
  static final int MAX_DEPTH = 64;

  enum Kind {
    NULL,
    BOOLEAN,
    WHOLE,
    DOUBLE,
    DECIMAL,
    TEXT,
    BYTES,
    TIME,
    OBJECT,
    ARRAY
  }

  final Kind kind;

  /** A whole number, 0 or 1 for a boolean, a double's bits, or a time in its schema's own unit. */
  final long number;

  /** The column type that the value's schema asks for. */
  final @Nullable ColumnType schemaType;

  private final @Nullable Object content;

  /** The member's name, inside an object. */
  String name = "";

  @Nullable Value next;

  private Value(Kind kind, long number, @Nullable Object content, @Nullable ColumnType schemaType) {
    this.kind = kind;
    this.number = number;
    this.content = content;
    this.schemaType = schemaType;
  }

  static Value ofNull() {
    return new Value(Kind.NULL, 0, null, null);
  }

  static Value ofBoolean(boolean value) {
    return new Value(Kind.BOOLEAN, value ? 1 : 0, null, null);
  }

  static Value ofWhole(long value, @Nullable ColumnType schemaType) {
    return new Value(Kind.WHOLE, value, null, schemaType);
  }

  /** The literal is kept where it may have more digits than the double. */
  static Value ofDouble(double value, @Nullable String literal) {
    return new Value(Kind.DOUBLE, Double.doubleToRawLongBits(value), literal, null);
  }

  static Value ofDecimal(BigDecimal value, ColumnType schemaType) {
    return new Value(Kind.DECIMAL, 0, value, schemaType);
  }

  static Value ofText(String value, @Nullable ColumnType schemaType) {
    return new Value(Kind.TEXT, 0, value, schemaType);
  }

  static Value ofBytes(byte[] value) {
    return new Value(Kind.BYTES, 0, value, null);
  }

  static Value ofTime(Instant value, long count) {
    return new Value(Kind.TIME, count, value, ColumnType.TIMESTAMP);
  }

  static Value ofMembers(Kind kind, @Nullable Value first) {
    return new Value(kind, 0, first, null);
  }

  double asDouble() {
    return Double.longBitsToDouble(number);
  }

  @Nullable String literal() {
    return (String) content;
  }

  BigDecimal decimal() {
    return (BigDecimal) Objects.requireNonNull(content);
  }

  String text() {
    return (String) Objects.requireNonNull(content);
  }

  byte[] bytes() {
    return (byte[]) Objects.requireNonNull(content);
  }

  Instant time() {
    return (Instant) Objects.requireNonNull(content);
  }

  @Nullable Value first() {
    return (Value) content;
  }

  boolean hasMembers() {
    return kind == Kind.OBJECT || kind == Kind.ARRAY;
  }

  /** NaN and the infinities are NULL to QuestDB. A literal such as 1e999 is neither. */
  boolean isNull() {
    return kind == Kind.NULL
        || (kind == Kind.DOUBLE && content == null && !Double.isFinite(asDouble()));
  }

  /** Whether the value says nothing to a column that is not text. */
  boolean isEmpty() {
    return isNull() || (kind == Kind.TEXT && text().isBlank()) || (hasMembers() && content == null);
  }

  @Nullable Value member(String memberName) {
    Value member = kind == Kind.OBJECT ? first() : null;
    while (member != null && !member.name.equals(memberName)) {
      member = member.next;
    }
    return member;
  }

  /** Collects the members of an object or array in order. */
  static final class Members {
    private @Nullable Value first;
    private @Nullable Value last;

    void add(String name, Value member) {
      member.name = name;
      if (last == null) {
        first = member;
      } else {
        last.next = member;
      }
      last = member;
    }

    Value as(Kind kind) {
      return ofMembers(kind, first);
    }
  }
}
