/** Compiles programs. No other package may use jackson-jq's internal classes. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.jq.compiler;
