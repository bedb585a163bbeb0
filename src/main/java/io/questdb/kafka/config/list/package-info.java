/** The options that list names or values, ready for matching. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.config.list;
