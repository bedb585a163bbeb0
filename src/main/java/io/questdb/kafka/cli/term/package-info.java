/** What commands print: tables, progress and JSON. */
@NullMarked
package io.questdb.kafka.cli.term;

import org.jspecify.annotations.NullMarked;
