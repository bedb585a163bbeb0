/** The proof that tables match their topics, and the repair of what does not. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.cli.verify;
