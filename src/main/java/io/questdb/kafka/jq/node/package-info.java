/** jq's values, which know their weight and are cheap to change. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.jq.node;
