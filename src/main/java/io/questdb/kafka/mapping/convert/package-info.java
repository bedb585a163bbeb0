/** One value to one column type, exactly. */
@NullMarked
package io.questdb.kafka.mapping.convert;

import org.jspecify.annotations.NullMarked;
