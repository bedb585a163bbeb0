/** Users' text in messages and logs. */
@NullMarked
package io.questdb.kafka.text;

import org.jspecify.annotations.NullMarked;
