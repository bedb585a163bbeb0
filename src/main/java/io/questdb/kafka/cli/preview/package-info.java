/** What a config would do with messages. */
@NullMarked
package io.questdb.kafka.cli.preview;

import org.jspecify.annotations.NullMarked;
