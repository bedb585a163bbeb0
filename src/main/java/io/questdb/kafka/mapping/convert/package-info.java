/** One value to one column type, exactly. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.mapping.convert;
