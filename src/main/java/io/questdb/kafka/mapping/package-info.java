/** A message's fields to a table's columns, checked. No I/O and no bytes of any protocol. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.mapping;
