/** QuestDB's tables, as the commands read and write their rows. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.table;
