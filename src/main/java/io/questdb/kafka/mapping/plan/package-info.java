/** What a table will be, and which field fills which column. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.mapping.plan;
