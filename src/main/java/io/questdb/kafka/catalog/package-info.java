/** SQL over HTTP: reading tables, and DDL. */
@NullMarked
package io.questdb.kafka.catalog;

import org.jspecify.annotations.NullMarked;
