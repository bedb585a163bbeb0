package io.questdb.kafka.format.avro;

import io.questdb.kafka.value.Value;
import java.io.IOException;

/** Reads one value of one Avro type. */
interface TypeReader {
  Value read(AvroInput in, int depth) throws IOException;
}
