/** What all formats share. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.format;
