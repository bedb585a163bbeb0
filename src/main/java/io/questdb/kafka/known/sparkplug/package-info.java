/** Sparkplug B. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.known.sparkplug;
