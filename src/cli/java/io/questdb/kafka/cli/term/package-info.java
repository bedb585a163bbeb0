/** What commands print: tables, progress and JSON. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.term;
