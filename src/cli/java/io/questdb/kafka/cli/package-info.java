/** The command line. It is not in the plugin jar. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli;
