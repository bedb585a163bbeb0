/** JMX metrics and the watches on write-ahead logs and materialized views. */
@NullMarked
package io.questdb.kafka.metrics;

import org.jspecify.annotations.NullMarked;
