/** The classes that users name in a config. With the options, they are the whole public API. */
@NullMarked
package io.questdb.kafka;

import org.jspecify.annotations.NullMarked;
