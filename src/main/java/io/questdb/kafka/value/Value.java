package io.questdb.kafka.value;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.questdb.kafka.schema.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One node of a message, whatever format it came in. The members of an object or array are a linked
 * list, so that a message costs one small object per value.
 */
public final class Value {

  public enum Kind {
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

  private record Spelled(String literal, String spelling) {}

  public final Kind kind;

  /** A whole number, 0 or 1 for a boolean, a double's bits, or a time in its schema's own unit. */
  public final long number;

  /** The column type that the value's schema asks for. */
  public final @Nullable ColumnType schemaType;

  private final @Nullable Object content;

  /** The member's name, inside an object. */
  public String name = "";

  public @Nullable Value next;

  private Value(Kind kind, long number, @Nullable Object content, @Nullable ColumnType schemaType) {
    this.kind = kind;
    this.number = number;
    this.content = content;
    this.schemaType = schemaType;
  }

  public static Value ofNull() {
    return new Value(Kind.NULL, 0, null, null);
  }

  public static Value ofBoolean(boolean value) {
    return new Value(Kind.BOOLEAN, value ? 1 : 0, null, null);
  }

  public static Value ofWhole(long value, @Nullable ColumnType schemaType) {
    return new Value(Kind.WHOLE, value, null, schemaType);
  }

  /** The literal is kept where it may have more digits than the double. */
  public static Value ofDouble(double value, @Nullable String literal) {
    return new Value(Kind.DOUBLE, Double.doubleToRawLongBits(value), literal, null);
  }

  /** A number of untyped text, whose spelling a text column keeps. */
  public static Value ofSpelled(double value, String literal, String spelling) {
    return new Value(
        Kind.DOUBLE, Double.doubleToRawLongBits(value), new Spelled(literal, spelling), null);
  }

  /** By the float's shortest spelling, so that 0.1 stays 0.1. Java 17's own is not always that. */
  public static Value ofFloat(float value) {
    return ofDouble(NumberInput.parseDouble(NumberOutput.toString(value, true), true), null);
  }

  /** Past a LONG, it needs a declared DECIMAL column, as in JSON. */
  public static Value ofWhole(BigInteger value) {
    return value.bitLength() < Long.SIZE
        ? ofWhole(value.longValue(), null)
        : ofDecimal(new BigDecimal(value), ColumnType.LONG);
  }

  public static Value ofUnsigned(long bits, @Nullable ColumnType schemaType) {
    return bits >= 0
        ? ofWhole(bits, schemaType)
        : ofWhole(new BigInteger(Long.toUnsignedString(bits)));
  }

  public static Value ofTime(Instant value) {
    return ofTime(value, value.toEpochMilli());
  }

  public static Value ofDecimal(BigDecimal value, ColumnType schemaType) {
    return new Value(Kind.DECIMAL, 0, value, schemaType);
  }

  public static Value ofText(String value, @Nullable ColumnType schemaType) {
    return new Value(Kind.TEXT, 0, value, schemaType);
  }

  public static Value ofBytes(byte[] value) {
    return new Value(Kind.BYTES, 0, value, null);
  }

  public static Value ofTime(Instant value, long count) {
    return new Value(Kind.TIME, count, value, ColumnType.TIMESTAMP);
  }

  public static Value ofMembers(Kind kind, @Nullable Value first) {
    return new Value(kind, 0, first, null);
  }

  /** The member's value, or a null. */
  public Value get(String memberName) {
    Value member = member(memberName);
    return member == null ? ofNull() : member;
  }

  /** A value belongs to one list of members. Its copy can join another. */
  public Value copy() {
    return new Value(kind, number, content, schemaType);
  }

  public Value forColumnOf(ColumnType type) {
    return new Value(kind, number, content, type);
  }

  public double asDouble() {
    return Double.longBitsToDouble(number);
  }

  public @Nullable String literal() {
    return content instanceof Spelled spelled ? spelled.literal : (String) content;
  }

  public @Nullable String spelling() {
    return content instanceof Spelled spelled ? spelled.spelling : null;
  }

  public BigDecimal decimal() {
    return (BigDecimal) Objects.requireNonNull(content);
  }

  public String text() {
    return (String) Objects.requireNonNull(content);
  }

  public byte[] bytes() {
    return (byte[]) Objects.requireNonNull(content);
  }

  public Instant time() {
    return (Instant) Objects.requireNonNull(content);
  }

  public @Nullable Value first() {
    return (Value) content;
  }

  public boolean hasMembers() {
    return kind == Kind.OBJECT || kind == Kind.ARRAY;
  }

  /** NaN and the infinities are NULL to QuestDB. A literal such as 1e999 is neither. */
  public boolean isNull() {
    return kind == Kind.NULL
        || (kind == Kind.DOUBLE && content == null && !Double.isFinite(asDouble()));
  }

  /** Whether the value says nothing to a column that is not text. */
  public boolean isEmpty() {
    return isNull() || (kind == Kind.TEXT && text().isBlank()) || (hasMembers() && content == null);
  }

  public @Nullable Value member(String memberName) {
    Value member = kind == Kind.OBJECT ? first() : null;
    while (member != null && !member.name.equals(memberName)) {
      member = member.next;
    }
    return member;
  }

  /** Collects the members of an object or array in order. */
  public static final class Members {
    private @Nullable Value first;
    private @Nullable Value last;

    public void add(String name, Value member) {
      member.name = name;
      if (last == null) {
        first = member;
      } else {
        last.next = member;
      }
      last = member;
    }

    /** Takes over the members of an object, after which nothing more can be added. */
    public void addAll(Value object) {
      if (last == null) {
        first = object.first();
      } else {
        last.next = object.first();
      }
    }

    public Value as(Kind kind) {
      return ofMembers(kind, first);
    }
  }
}
