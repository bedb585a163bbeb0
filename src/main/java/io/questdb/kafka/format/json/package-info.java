/** JSON, plain or in JsonConverter's envelope. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.format.json;
