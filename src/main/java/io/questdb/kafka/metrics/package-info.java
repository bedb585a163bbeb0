/** JMX metrics and the watches on write-ahead logs and materialized views. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.metrics;
