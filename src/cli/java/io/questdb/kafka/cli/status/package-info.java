/** One screen on a connector's health. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.status;
