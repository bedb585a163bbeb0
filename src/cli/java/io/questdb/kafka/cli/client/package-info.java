/** How commands reach Connect, Kafka and files. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.client;
