/** Records to rows: walking, names, times and conversion. No I/O. */
@NullMarked
package io.questdb.kafka.row;

import org.jspecify.annotations.NullMarked;
