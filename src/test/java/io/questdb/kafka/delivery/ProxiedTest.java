package io.questdb.kafka.delivery;

import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A table of its own on the shared server, with a proxy in front. */
abstract class ProxiedTest {
  final String table = Servers.name(getClass().getSimpleName().toLowerCase(Locale.ROOT));
  QuestDb db;
  Proxy proxy;

  @BeforeEach
  void startProxy() throws Exception {
    db = Servers.questdb().sql();
    proxy = new Proxy(db);
  }

  @AfterEach
  void stopProxy() {
    proxy.close();
  }

  Driver start(String... options) {
    return Driver.start(
        table,
        proxy.clientString(),
        Stream.concat(Stream.of("retry.backoff.ms", "20"), Stream.of(options))
            .toArray(String[]::new));
  }

  /** {@code $T} stands for the table. */
  void run(String statement) {
    db.sql(statement.replace("$T", table));
  }

  /** Runs the statements after the task has checked the table, and before its rows arrive. */
  void beforeNextWrite(String... statements) {
    beforeNextWrite(() -> Stream.of(statements).forEach(this::run));
  }

  void beforeNextWrite(Runnable change) {
    AtomicBoolean armed = new AtomicBoolean(true);
    proxy.rule =
        call -> {
          if (call.isWrite() && armed.getAndSet(false)) {
            change.run();
          }
        };
  }
}
