/** What Kafka says about a record, beside its value. */
@NullMarked
package io.questdb.kafka.record;

import org.jspecify.annotations.NullMarked;
