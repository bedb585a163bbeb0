/** The built-ins that jackson-jq lacks, gets wrong or cannot bound. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.jq.builtin;
