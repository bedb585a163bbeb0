/** A config from sample messages. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.suggest;
