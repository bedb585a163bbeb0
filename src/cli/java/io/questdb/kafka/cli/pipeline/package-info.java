/** The one path from a config to rows, which commands share. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.pipeline;
