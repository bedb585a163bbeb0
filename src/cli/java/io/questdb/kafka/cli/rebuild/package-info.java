/** The command that builds a table again beside the old one, and swaps them. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.rebuild;
