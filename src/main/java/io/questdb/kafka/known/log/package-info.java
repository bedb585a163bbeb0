/** Log lines: syslog and logfmt. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.known.log;
