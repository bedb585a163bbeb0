/** Addresses and credentials. */
@NullMarked
package io.questdb.kafka.config.connection;

import org.jspecify.annotations.NullMarked;
