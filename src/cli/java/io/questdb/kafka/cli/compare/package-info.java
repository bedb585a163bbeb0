/** Compares the rows that records give with those that are stored. It changes nothing. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.compare;
