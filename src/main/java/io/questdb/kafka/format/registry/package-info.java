/**
 * Keys and values that name their schema in a registry. Asking the registry is the caller's job.
 */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.format.registry;
