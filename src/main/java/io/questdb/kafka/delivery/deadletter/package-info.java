/** Rejected records, until the dead letter topic has them. */
@NullMarked
package io.questdb.kafka.delivery.deadletter;

import org.jspecify.annotations.NullMarked;
