/** What QuestDB has: its catalog and DDL, through SQL over HTTP. */
@NullMarked
package io.questdb.kafka.table;

import org.jspecify.annotations.NullMarked;
