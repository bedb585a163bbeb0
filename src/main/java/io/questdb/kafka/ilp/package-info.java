/** QuestDB's line protocol: the row encoder, the Sender, and what the answers mean. */
@NullMarked
package io.questdb.kafka.ilp;

import org.jspecify.annotations.NullMarked;
