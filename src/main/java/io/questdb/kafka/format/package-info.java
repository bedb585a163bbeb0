/** What all formats share. */
@NullMarked
package io.questdb.kafka.format;

import org.jspecify.annotations.NullMarked;
