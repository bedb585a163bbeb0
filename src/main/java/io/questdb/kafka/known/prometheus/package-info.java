/** Prometheus's remote write. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.known.prometheus;
