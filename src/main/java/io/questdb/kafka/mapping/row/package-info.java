/** A message's fields to a row's cells. */
@NullMarked
package io.questdb.kafka.mapping.row;

import org.jspecify.annotations.NullMarked;
