/** Giving the new table the old one's name, while the connector is stopped. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.rebuild.swap;
