/** SQL over QuestDB's HTTP API. */
@NullMarked
package io.questdb.kafka.sql;

import org.jspecify.annotations.NullMarked;
