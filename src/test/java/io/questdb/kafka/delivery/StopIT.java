package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.messages;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Logs;
import java.time.Duration;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class StopIT extends ProxiedTest {
  private final CountDownLatch held = new CountDownLatch(1);
  private final CountDownLatch release = new CountDownLatch(1);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noWriteBeginsAfterAStopOrARevocation(boolean stops) throws Exception {
    try (Driver driver = start()) {
      driver.add(messages(0, 1)).finish();
      holdSql();
      driver.add(messages(1, 2)).pollUntil(() -> held.getCount() == 0);
      if (stops) {
        long start = System.nanoTime();
        assertThat(driver.commit()).isOne();
        driver.stop();
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(5));
      } else {
        driver.lose();
      }
      release.countDown();
      long end = System.nanoTime() + SECONDS.toNanos(1);
      while (System.nanoTime() < end) {
        Thread.sleep(10);
        if (!stops) {
          driver.poll();
        }
      }
      assertThat(proxy.writes).hasValue(1);
    }
  }

  @Test
  void aSlowRequestIsNamedInTheLog() {
    try (Driver driver = start()) {
      holdSql();
      driver.add(messages(0, 1)).pollUntil(() -> Logs.text().contains("has waited"));
      assertThat(Logs.text()).contains("to read").doesNotContain("unavailable");
      release.countDown();
      driver.finish();
    }
  }

  @Test
  void deadLettersThatAreConfirmedAfterAFailureAreCommitted() {
    try (Driver driver = start()) {
      CompletableFuture<Void> receipt = new CompletableFuture<>();
      driver.receipt = receipt;
      driver.add("{\"id\":0}", "{\"id\":\"x\"}", "{\"id\":\"" + "x".repeat(2 << 20) + "\"}");
      assertThatThrownBy(() -> driver.pollUntil(() -> false)).hasMessageContaining("offset 2");
      receipt.complete(null);
      assertThat(driver.commit()).isEqualTo(2);
    }
  }

  @Test
  void anUnexpectedExceptionNamesItsRecord() {
    Map<String, Object> broken =
        new AbstractMap<>() {
          @Override
          public Set<Map.Entry<String, Object>> entrySet() {
            throw new IllegalStateException("a converter's lazy value");
          }
        };
    try (Driver driver = start()) {
      driver.add(messages(0, 2)).finish().append(null, new SchemaAndValue(null, broken));
      assertThatThrownBy(driver::finish).hasMessageContainingAll(table, "offset 2", "lazy value");
      assertThat(driver.commit()).isEqualTo(2);
    }
  }

  private void holdSql() {
    proxy.rule =
        call -> {
          if (!call.sql().isEmpty()) {
            held.countDown();
            release.await();
          }
        };
  }
}
