/** What may be committed. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.delivery.offset;
