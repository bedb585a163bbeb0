/** The values that formats make and the rest reads. */
@NullMarked
package io.questdb.kafka.value;

import org.jspecify.annotations.NullMarked;
