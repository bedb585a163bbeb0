/** Tables, columns, types, name rules, and what a server can do. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.schema;
