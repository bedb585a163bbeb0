/** MessagePack, CBOR and Protobuf. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.format.binary;
