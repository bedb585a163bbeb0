/** Writes the rows that verdicts call for, beside whoever else is writing. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.repair;
