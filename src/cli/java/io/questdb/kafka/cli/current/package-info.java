/** The view of each key's present state in a table of changes. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.current;
