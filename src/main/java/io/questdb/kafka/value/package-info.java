/** The values that formats make and the rest reads. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.value;
