package io.questdb.kafka.schema;

import com.google.protobuf.Descriptors.FileDescriptor;
import org.apache.avro.Schema;

/** What a registry has under an id. */
public sealed interface RegisteredSchema {
  /** The bytes that the registry sent for it and its references, as a measure of its heap. */
  default int size() {
    return 0;
  }

  /** With its references. */
  record Avro(Schema schema, int size) implements RegisteredSchema {}

  /** With the files that it imports. */
  record Protobuf(FileDescriptor file, int size) implements RegisteredSchema {}

  /** Protobuf from a registry that gives only the text of a .proto file. */
  record ProtobufSource() implements RegisteredSchema {}

  /** A JSON Schema, which reading JSON has no need of. */
  record Json() implements RegisteredSchema {}

  /** The registry has no such schema, or one that cannot be used. */
  record Unusable(String reason) implements RegisteredSchema {}
}
