/** The buffer, batches, the writer thread, retries, offsets and dead letters. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.delivery;
