/** Text and numbers to instants, and the task's clock. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.time;
