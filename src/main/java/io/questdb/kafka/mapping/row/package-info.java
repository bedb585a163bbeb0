/** A message's fields to a row's cells. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.mapping.row;
