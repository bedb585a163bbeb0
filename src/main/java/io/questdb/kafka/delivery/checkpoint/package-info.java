/** Noticing that QuestDB has lost acknowledged rows, and where to read them again. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.delivery.checkpoint;
