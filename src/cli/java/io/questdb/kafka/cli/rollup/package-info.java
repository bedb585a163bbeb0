/** Materialized views of a user's table, their repair, and a dashboard on them. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.rollup;
