/** QuestDB's line protocol: the row encoder, the Sender, and what the answers mean. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.ilp;
