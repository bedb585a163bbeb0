/** SQL over HTTP: reading tables, and DDL. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.catalog;
