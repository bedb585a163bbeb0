/** The options, their syntax and their checks. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.config;
