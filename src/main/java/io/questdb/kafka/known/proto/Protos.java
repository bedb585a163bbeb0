package io.questdb.kafka.known.proto;

import io.questdb.kafka.text.Text;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.Base64;

/** Opens the messages of one thread. */
public final class Protos {
  private final ParseLimits limits;
  private final WireStrings strings;
  private final Warnings warnings;
  private boolean hasWarned;

  public Protos(ParseLimits limits, Warnings warnings) {
    this.limits = limits;
    this.warnings = warnings;
    strings = new WireStrings(limits);
  }

  /** Specifications give each new field the next number, so a higher one is unknown. */
  public void warnOfUnknownFields(Proto message, String type, int lastKnownNumber) {
    if (!hasWarned && message instanceof WireProto wire && wire.hasFieldAfter(lastKnownNumber)) {
      hasWarned = true;
      warnings.once(
          "A Protobuf %s has a field number above %d, from an extension or a later version of its specification. Unknown fields are not stored."
              .formatted(Text.quote(type), lastKnownNumber));
    }
  }

  /** Text is read as base64, which is the form that bytes have in jq. */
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
