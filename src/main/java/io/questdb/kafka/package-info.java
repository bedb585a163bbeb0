/** The classes that users name in a config. With the options, they are the whole public API. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka;
