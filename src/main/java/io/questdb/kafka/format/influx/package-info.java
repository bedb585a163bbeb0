/** InfluxDB line protocol. */
@NullMarked
package io.questdb.kafka.format.influx;

import org.jspecify.annotations.NullMarked;
