/** Connect's own data, as converters and transforms deliver it. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.format.connect;
