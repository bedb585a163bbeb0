/** InfluxDB line protocol. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.format.influx;
