/** Connect's own data, as converters and transforms deliver it. */
@NullMarked
package io.questdb.kafka.format.connect;

import org.jspecify.annotations.NullMarked;
