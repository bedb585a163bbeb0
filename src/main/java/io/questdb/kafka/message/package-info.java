/** JSON, line protocol, Connect values and jq, each read into the same values. */
@NullMarked
package io.questdb.kafka.message;

import org.jspecify.annotations.NullMarked;
