/** The SQL that rollups are made of: series of buckets, their columns, and scripts. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.rollup.sql;
