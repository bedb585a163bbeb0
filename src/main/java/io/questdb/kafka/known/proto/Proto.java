package io.questdb.kafka.known.proto;

import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A Protobuf message, in its bytes or as the values of its JSON. An absent field is its zero. One
 * that is not of its type throws IllegalArgumentException.
 */
public interface Proto {
  boolean has(ProtoField field);

  boolean hasOtherThan(ProtoField... known);

  /** An integer's bits, or 1 for true. */
  long whole(ProtoField field);

  double real(ProtoField field);

  String text(ProtoField field);

  byte[] bytes(ProtoField field);

  Proto message(ProtoField field);

  void forEach(ProtoField field, Consumer<Proto> action);

  long[] wholes(ProtoField field);

  double[] reals(ProtoField field);

  List<String> texts(ProtoField field);

  /** An enum's number. The names are the last words of its constants, from 0 on. */
  default long constant(ProtoField field, List<String> names) {
    return whole(field);
  }

  /** Bytes that OTLP's JSON has in hex. */
  default String hex(ProtoField field) {
    return HexFormat.of().formatHex(bytes(field));
  }

  /** Tells a message that is empty from one of another schema. */
  default void expect(ProtoField wanted, ProtoField... others) {
    if (!has(wanted)
        && hasOtherThan(
            Stream.concat(Stream.of(wanted), Stream.of(others)).toArray(ProtoField[]::new))) {
      throw new IllegalArgumentException("it has other fields in place of " + wanted.name());
    }
  }
}
