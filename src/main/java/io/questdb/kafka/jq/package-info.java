/** The programs of {@code value.jq}, and their limits. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.jq;
