/** What a table will be, and which field fills which column. */
@NullMarked
package io.questdb.kafka.mapping.plan;

import org.jspecify.annotations.NullMarked;
