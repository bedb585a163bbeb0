/** Avro's binary encoding: bare, as a single object, and in container files. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.format.avro;
