/** The one path from a config to rows, which commands share. */
@NullMarked
package io.questdb.kafka.cli.pipeline;

import org.jspecify.annotations.NullMarked;
