/** Users' text in messages and logs. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.text;
