/** The buffer, batches, the writer thread, retries, offsets and dead letters. */
@NullMarked
package io.questdb.kafka.delivery;

import org.jspecify.annotations.NullMarked;
