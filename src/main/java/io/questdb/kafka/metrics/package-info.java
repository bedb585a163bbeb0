/** JMX metrics and the watch on write-ahead logs. */
@NullMarked
package io.questdb.kafka.metrics;

import org.jspecify.annotations.NullMarked;
