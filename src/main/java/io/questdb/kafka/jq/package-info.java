/** The programs of {@code value.jq}, and their limits. */
@NullMarked
package io.questdb.kafka.jq;

import org.jspecify.annotations.NullMarked;
