/** Summaries and replays of dead letters. */
@NullMarked
package io.questdb.kafka.cli.deadletter;

import org.jspecify.annotations.NullMarked;
