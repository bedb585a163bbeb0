/** What Kafka says about a record, beside its value. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.record;
