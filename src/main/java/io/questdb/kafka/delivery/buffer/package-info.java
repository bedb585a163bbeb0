/** The records that a task holds, and their batches. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.delivery.buffer;
