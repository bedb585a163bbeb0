/** The client of a schema registry with Confluent's API. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.registry;
