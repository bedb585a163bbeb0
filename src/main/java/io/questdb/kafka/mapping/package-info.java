/** A message's fields to a table's columns, checked. No I/O and no bytes of any protocol. */
@NullMarked
package io.questdb.kafka.mapping;

import org.jspecify.annotations.NullMarked;
