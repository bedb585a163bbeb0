package io.questdb.kafka.known.proto;

import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.Base64;

/** Opens the messages of one thread. */
public final class Protos {
  private final ParseLimits limits;
  private final WireStrings strings;

  public Protos(ParseLimits limits) {
    this.limits = limits;
    strings = new WireStrings(limits);
  }

  /** Text is base64, as jq has bytes. */
  public Proto open(Value message) {
    return switch (message.kind) {
      case BYTES -> open(message.bytes());
      case TEXT -> open(Base64.getDecoder().decode(message.text()));
      case OBJECT -> new ParsedProto(message);
      default -> throw new IllegalArgumentException("it is no object");
    };
  }

  public Proto open(byte[] bytes) {
    strings.startMessage();
    return new WireProto(bytes, 0, bytes.length, strings, limits);
  }
}
