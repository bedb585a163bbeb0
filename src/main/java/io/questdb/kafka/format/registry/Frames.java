package io.questdb.kafka.format.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.ValueFormat;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.format.avro.DatumReader;
import io.questdb.kafka.format.binary.ProtobufReader;
import io.questdb.kafka.format.json.JsonReader;
import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.worker.OriginalRecord;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Reads framed keys and values by the schemas that it has been given. */
public final class Frames {
  /** Where only the registry has the schemas. */
  public static final Format NO_OTHER =
      (blank, messages) -> {
        throw Rejection.Cause.MALFORMED.because(
            "The message starts with no id of a schema. For Protobuf without one, set"
                + " protobuf.descriptor."
                + (blank.record().value() instanceof byte[] bytes
                    ? FormatAdvice.forBytes(bytes, Guess.UNKNOWN)
                    : ""));
      };

  private final FieldConfig config;
  private final Payloads payloads;
  private final ParseLimits limits;
  private final ProtobufReader protobuf;
  private final JsonReader json;
  private final SchemaCache<Reader> cache = new SchemaCache<>(System::nanoTime);

  private interface Decoder {
    Value read(Frame frame) throws IOException;
  }

  /** The format is null for a schema that cannot be used. */
  private record Reader(@Nullable ValueFormat format, Decoder decoder) {}

  public Frames(FieldConfig config, Payloads payloads, ParseLimits limits, Warnings warnings) {
    this.config = config;
    this.payloads = payloads;
    this.limits = limits;
    protobuf = new ProtobufReader(limits, warnings);
    json = new JsonReader(limits);
  }

  public void learn(Map<SchemaId, RegisteredSchema> schemas) {
    schemas.forEach((id, schema) -> cache.put(id, schema, reader(schema)));
  }

  private Reader reader(RegisteredSchema schema) {
    if (schema instanceof RegisteredSchema.Avro avro) {
      DatumReader datum = new DatumReader(avro.schema(), config.defaults());
      return new Reader(ValueFormat.AVRO, frame -> datum.read(frame.payload(), limits));
    } else if (schema instanceof RegisteredSchema.Protobuf descriptor) {
      return new Reader(ValueFormat.PROTOBUF, frame -> readProtobuf(descriptor.file(), frame));
    } else if (schema instanceof RegisteredSchema.ProtobufSource) {
      return new Reader(ValueFormat.PROTOBUF, Frames::failWithoutDescriptor);
    } else if (schema instanceof RegisteredSchema.Unusable unusable) {
      return new Reader(
          null,
          frame -> {
            throw new IOException(unusable.reason());
          });
    }
    return new Reader(ValueFormat.JSON, frame -> json.readOne(frame.readPayload()));
  }

  /**
   * The indexes of Confluent's serializers count the entry of a map as a nested message, except in
   * JavaScript. That count is tried only if the usual one gives no message that fits the bytes.
   */
  private Value readProtobuf(FileDescriptor file, Frame frame) throws IOException {
    List<Integer> indexes = frame.readIndexes();
    byte[] payload = frame.readPayload();
    try {
      return protobuf.read(messageAt(file, indexes, true), payload);
    } catch (IOException usual) {
      try {
        return protobuf.read(messageAt(file, indexes, false), payload);
      } catch (IOException alsoUnfit) {
        throw usual;
      }
    }
  }

  private static Descriptor messageAt(
      FileDescriptor file, List<Integer> indexes, boolean countsMapEntries) throws IOException {
    Descriptor message = null;
    for (int index : indexes) {
      List<Descriptor> choices =
          message == null ? file.getMessageTypes() : message.getNestedTypes();
      if (!countsMapEntries) {
        choices = choices.stream().filter(each -> !each.getOptions().getMapEntry()).toList();
      }
      if (index < 0 || index >= choices.size() || choices.get(index).getOptions().getMapEntry()) {
        throw new IOException("the schema has no message at the index " + index);
      }
      message = choices.get(index);
    }
    return Objects.requireNonNull(message);
  }

  private static Value failWithoutDescriptor(Frame frame) {
    throw Rejection.Cause.MALFORMED
        .because(
            "The registry does not give the Protobuf schema "
                + frame.id()
                + " as a descriptor, with format=serialized. Upgrade it, or use its converter in"
                + " place of value.format.")
        .failingTask();
  }

  /** The format of values that may have a frame. Those without one go to the other format. */
  public Format orElse(Format unframed) {
    if (!config.payload().registry().isSet()) {
      return unframed;
    }
    return (blank, messages) -> {
      SinkRecord record = blank.record();
      Frame frame = frame(record, Frame.VALUE_HEADER, payloads.requireBinary(record));
      if (frame == null) {
        unframed.read(blank, messages);
        return;
      }
      Value value = value(frame);
      if (value.kind != Value.Kind.NULL) {
        messages.add(blank.with(value));
      }
    };
  }

  private Value value(Frame frame) {
    Reader reader = reader(frame.id());
    if (reader.format != null && reader.format != config.format()) {
      throw Rejection.Cause.MALFORMED.because(
          "The message has the schema %s, which needs value.format=%s."
              .formatted(frame.id(), reader.format.name().toLowerCase(Locale.ROOT)));
    }
    try {
      return reader.decoder.read(frame);
    } catch (IOException | RuntimeException e) {
      throw FormatAdvice.rejection(unreadable("message", frame, reader), e, () -> "");
    }
  }

  /** Null unless the key has a frame, and no converter has parsed it. */
  public @Nullable Value key(SinkRecord record) {
    byte[] bytes = config.payload().registry().isSet() ? keyBytes(record) : null;
    Frame frame = bytes == null ? null : frame(record, Frame.KEY_HEADER, bytes);
    if (frame == null) {
      return null;
    }
    Reader reader = reader(frame.id());
    try {
      return reader.decoder.read(frame);
    } catch (IOException | RuntimeException e) {
      throw FormatAdvice.rejection(
          unreadable("key", frame, reader),
          e,
          () -> " If it only looks like a frame, as a binary number can, set its key.converter.");
    }
  }

  /** StringConverter suits most keys, but spoils a frame. */
  private static byte @Nullable [] keyBytes(SinkRecord record) {
    if (record.key() instanceof String text) {
      byte[] sent = OriginalRecord.key(record);
      return sent != null && text.equals(new String(sent, UTF_8)) ? sent : null;
    }
    return record.key() instanceof byte[] bytes ? bytes : null;
  }

  private static @Nullable Frame frame(SinkRecord record, String header, byte[] bytes) {
    return Frame.of(OriginalRecord.headers(record), header, bytes);
  }

  private Reader reader(SchemaId id) {
    Reader reader = cache.get(id);
    if (reader == null) {
      throw new SchemaNeeded(id);
    }
    return reader;
  }

  private static String unreadable(String part, Frame frame, Reader reader) {
    String format =
        reader.format == null ? "" : reader.format.name().toLowerCase(Locale.ROOT) + " ";
    return "The %s cannot be read by its %sschema %s".formatted(part, format, frame.id());
  }
}
