package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.value.Value;
import java.util.Objects;
import java.util.stream.Stream;

/** A value's members as a stream. */
final class Values {
  private Values() {}

  static Stream<Value> members(Value value) {
    return value.hasMembers()
        ? Stream.iterate(value.first(), Objects::nonNull, member -> member.next)
        : Stream.empty();
  }
}
