/** Reading tables, and DDL. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.catalog;
