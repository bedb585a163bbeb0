/** Rejected records, until the dead letter topic has them. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.delivery.deadletter;
