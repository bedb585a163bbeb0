/** A config from sample messages. */
@NullMarked
package io.questdb.kafka.cli.suggest;

import org.jspecify.annotations.NullMarked;
