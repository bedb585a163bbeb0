/** What a config would do with messages. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.preview;
