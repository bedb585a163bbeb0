/** SQL over QuestDB's HTTP API. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.sql;
