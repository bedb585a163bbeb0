/** The formats that have no types: CSV, XML and plain text. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.format.text;
