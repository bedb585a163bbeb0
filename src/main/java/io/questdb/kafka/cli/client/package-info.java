/** How commands reach Connect, Kafka and files. */
@NullMarked
package io.questdb.kafka.cli.client;

import org.jspecify.annotations.NullMarked;
