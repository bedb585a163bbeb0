package io.questdb.kafka.format.avro;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/** Avro that needs no registry: a container file, or one datum of {@code avro.schema}. */
public final class AvroFormat implements Format {
  private static final byte[] SINGLE_OBJECT = {(byte) 0xc3, 1};

  private final Payloads payloads;
  private final ParseLimits limits;
  private final boolean hasRegistry;
  private final Containers containers;
  private final @Nullable DatumReader configured;

  /** What a single object of {@code avro.schema} starts with. */
  private final ByteBuffer marker =
      ByteBuffer.allocate(SINGLE_OBJECT.length + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);

  public AvroFormat(FieldConfig config, Payloads payloads, ParseLimits limits) {
    this.payloads = payloads;
    this.limits = limits;
    hasRegistry = config.payload().registry().isSet();
    containers = new Containers(config.defaults(), limits);
    Schema schema = config.payload().avroSchema();
    configured = schema == null ? null : new DatumReader(schema, config.defaults());
    if (schema != null) {
      marker.put(SINGLE_OBJECT).putLong(SchemaNormalization.parsingFingerprint64(schema));
    }
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    byte[] bytes = payloads.requireBinary(blank.record());
    Consumer<Value> data =
        datum -> {
          if (datum.kind != Value.Kind.NULL) {
            messages.add(blank.with(datum));
          }
        };
    try {
      if (Containers.isOne(bytes)) {
        containers.read(bytes, data);
      } else if (configured != null) {
        data.accept(datum(configured, bytes));
      } else {
        throw new IOException(
            hasRegistry
                ? "it starts with neither a schema's id nor a container's header"
                : "it is no container, so it needs avro.schema or schema.registry.url");
      }
    } catch (IOException | RuntimeException e) {
      throw FormatAdvice.malformed("Avro", e, bytes, Guess.AVRO);
    }
  }

  private Value datum(DatumReader reader, byte[] bytes) throws IOException {
    int same = Arrays.mismatch(bytes, marker.array());
    int start = same < 0 || same == marker.capacity() ? marker.capacity() : 0;
    try {
      return reader.read(ByteBuffer.wrap(bytes, start, bytes.length - start), limits);
    } catch (IOException | AvroRuntimeException e) {
      // A bare datum can start with the same two bytes, so only now is it clear what this is.
      if (start == 0 && same >= SINGLE_OBJECT.length) {
        throw new IOException("it is a single object of another schema than avro.schema", e);
      }
      throw e;
    }
  }
}
