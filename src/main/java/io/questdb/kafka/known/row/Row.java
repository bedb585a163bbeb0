package io.questdb.kafka.known.row;

import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.Value;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Builds a row, or an object or array in one, and counts its values. */
public final class Row {
  private final Value.Members members = new Value.Members();
  private final ParseLimits limits;
  private boolean isEmpty = true;

  /** Members that many rows end with. They are on the heap once, and cost each row some work. */
  public record Shared(Value members, long cost) {}

  public Row(ParseLimits limits) {
    this.limits = limits;
  }

  public Row put(String name, Value value) {
    limits.countValue();
    members.add(name, value);
    isEmpty = false;
    return this;
  }

  public void add(Value element) {
    put("", element);
  }

  /** Protobuf cannot tell an empty string from none, so neither is stored. */
  public Row text(String name, @Nullable String text) {
    return text == null || text.isEmpty() ? this : put(name, Value.ofText(text, null));
  }

  public Row symbol(String name, @Nullable String text) {
    return text == null || text.isEmpty() ? this : put(name, Value.ofText(text, ColumnType.SYMBOL));
  }

  public Row unsigned(String name, long bits) {
    return put(name, Value.ofUnsigned(bits, ColumnType.LONG));
  }

  public Row millis(String name, @Nullable Long millis) {
    return millis == null ? this : put(name, Value.ofTime(Instant.ofEpochMilli(millis), millis));
  }

  public Row object(String name, Row object) {
    return object.isEmpty ? this : put(name, object.build());
  }

  public Row reading(Value number) {
    Value reading = Reading.of(number);
    return put(reading.name, reading);
  }

  public Row reading(double number) {
    return reading(Value.ofDouble(number, null));
  }

  public Value build() {
    return RepeatedKeys.refuseIn(members.as(Value.Kind.OBJECT));
  }

  /** The shared members must have other names than this row's own, since that is not checked. */
  public Value build(Shared end) {
    limits.countValue();
    limits.countText(end.cost);
    members.addAll(end.members);
    return members.as(Value.Kind.OBJECT);
  }

  public Value array() {
    return members.as(Value.Kind.ARRAY);
  }

  public Shared share() {
    Value object = build();
    return new Shared(object, cost(object));
  }

  public Shared share(Shared end) {
    long own = cost(members.as(Value.Kind.OBJECT));
    return new Shared(build(end), own + end.cost);
  }

  /**
   * Underestimates the bytes that the value adds to a row, since fields.exclude may drop a long
   * text.
   */
  private static long cost(Value value) {
    long cost =
        4L + value.name.length() + (value.kind == Value.Kind.TEXT ? value.text().length() / 16 : 0);
    for (Value member = value.hasMembers() ? value.first() : null;
        member != null;
        member = member.next) {
      cost += cost(member);
    }
    return cost;
  }
}
