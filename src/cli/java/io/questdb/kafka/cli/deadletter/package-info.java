/** Summaries and replays of dead letters. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.deadletter;
