/** What may be committed. */
@NullMarked
package io.questdb.kafka.delivery.offset;

import org.jspecify.annotations.NullMarked;
