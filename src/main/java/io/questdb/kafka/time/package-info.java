/** Text and numbers to instants, and the task's clock. */
@NullMarked
package io.questdb.kafka.time;

import org.jspecify.annotations.NullMarked;
