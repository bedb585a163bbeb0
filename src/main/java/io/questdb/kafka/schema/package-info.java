/** Tables, columns, types, name rules, and what a server can do. */
@NullMarked
package io.questdb.kafka.schema;

import org.jspecify.annotations.NullMarked;
