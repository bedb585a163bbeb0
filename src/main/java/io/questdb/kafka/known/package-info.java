/** The known messages of value.jq that are written in Java. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.known;
