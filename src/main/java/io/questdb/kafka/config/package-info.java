/** The options, their syntax and their checks. */
@NullMarked
package io.questdb.kafka.config;

import org.jspecify.annotations.NullMarked;
