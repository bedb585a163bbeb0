/** JSON, plain or in JsonConverter's envelope. */
@NullMarked
package io.questdb.kafka.format.json;

import org.jspecify.annotations.NullMarked;
