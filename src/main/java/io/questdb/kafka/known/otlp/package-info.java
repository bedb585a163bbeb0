/** OpenTelemetry's metrics and logs. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.known.otlp;
