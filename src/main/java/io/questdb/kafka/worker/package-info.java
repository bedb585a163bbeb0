/** The parts of a Connect worker that its API does not offer. Nothing else reaches into one. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.worker;
