/** The records that a task holds, and their batches. */
@NullMarked
package io.questdb.kafka.delivery.buffer;

import org.jspecify.annotations.NullMarked;
