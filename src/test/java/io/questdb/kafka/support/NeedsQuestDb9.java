package io.questdb.kafka.support;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** For a test of views, TTL, arrays, DECIMAL, TIMESTAMP_NS or the log's count of rows. */
@Retention(RetentionPolicy.RUNTIME)
@DisabledIfSystemProperty(named = "questdb.version", matches = "8\\..*")
public @interface NeedsQuestDb9 {}
