/** Reads a Protobuf message of a known schema, from its bytes or its JSON. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.known.proto;
