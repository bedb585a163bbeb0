/** Addresses and credentials. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.config.connection;
