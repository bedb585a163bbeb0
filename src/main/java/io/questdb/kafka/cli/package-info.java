/** The command line. It is not in the plugin jar. */
@NullMarked
package io.questdb.kafka.cli;

import org.jspecify.annotations.NullMarked;
