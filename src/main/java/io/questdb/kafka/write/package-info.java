/** Batches, the writer thread, retries, offsets and metrics. */
@NullMarked
package io.questdb.kafka.write;

import org.jspecify.annotations.NullMarked;
