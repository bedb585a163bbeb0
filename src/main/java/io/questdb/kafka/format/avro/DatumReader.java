package io.questdb.kafka.format.avro;

import io.questdb.kafka.config.Defaults;
import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;

/**
 * Reads the data of one writer's schema straight into values. Avro's own readers build a whole
 * datum before it can be counted, and may load the classes that a schema names.
 */
public final class DatumReader {
  private final TypeReader root;

  public DatumReader(Schema schema, Defaults defaults) {
    root = new TypeReaders(defaults).ofDatum(schema);
  }

  /** The one datum that the bytes hold. */
  public Value read(ByteBuffer bytes, ParseLimits limits) throws IOException {
    AvroInput in = new AvroInput(bytes, limits, new TextMeter(limits));
    Value datum = read(in);
    in.requireEnd();
    return datum;
  }

  Value read(AvroInput in) throws IOException {
    in.limits.countValue();
    return root.read(in, 0);
  }
}
