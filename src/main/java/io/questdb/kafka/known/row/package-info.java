/** What the known messages build their rows with. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.known.row;
