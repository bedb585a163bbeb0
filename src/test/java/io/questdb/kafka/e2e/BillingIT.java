package io.questdb.kafka.e2e;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.NeedsQuestDb9;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Months of meter readings in local time, whose config is corrected under traffic. */
class BillingIT {
  private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

  /** Any such stretch has a change of the clocks. */
  private static final int DAYS = 230;

  private final Random random = new Random(32);
  private final LocalDate today = LocalDate.now(ZONE);

  /** The generator's own books: each reading's last value, by its local time and meter. */
  private final Map<String, BigDecimal> books = new ConcurrentHashMap<>();

  private final AtomicLong sent = new AtomicLong();

  @Test
  @NeedsQuestDb9
  void eachDayAndMonthHasTheGeneratorsTotalsAfterAWrongZoneTypeAndKey() throws Exception {
    try (Pipe pipe =
        new Pipe(
            2,
            "timestamp.field.name",
            "ts",
            "symbols",
            "meter",
            "partition.by",
            "MONTH",
            "timestamp.zone",
            "UTC")) {
      for (int day = DAYS; day > 0; day--) {
        for (int hour : List.of(0, 12, 23)) {
          send(pipe, today.minusDays(day).atTime(hour, 30), 0);
          send(pipe, today.minusDays(day).atTime(hour, 30), 1);
        }
        if (day % 7 == 0 && day < DAYS - 3) {
          send(pipe, today.minusDays(day + 3L).atTime(12, 30), 0);
        }
      }
      pipe.stack.kafka().flush();
      pipe.submit().awaitCommitted(sent.get());
      assertDone(
          pipe.command(
              "rollups",
              "--apply",
              "--every",
              "1d,1M",
              "--zone",
              ZONE.getId(),
              "--keep",
              "raw=60d",
              "--yes"));

      ScheduledExecutorService meters = Executors.newSingleThreadScheduledExecutor();
      Future<?> traffic =
          meters.scheduleWithFixedDelay(
              () ->
                  send(pipe, today.minusDays(2).atTime(12, random.nextInt(60)), random.nextInt(2)),
              0,
              50,
              MILLISECONDS);
      try {
        for (List<String> fix :
            List.of(
                List.of("timestamp.zone", ZONE.getId()),
                List.of("columns", "kwh DECIMAL(12,3)"),
                List.of("dedup.keys", "meter"))) {
          pipe.config.put(fix.get(0), fix.get(1));
          assertDone(pipe.submit().command("rebuild", "--yes"));
        }
        assertThat(traffic).isNotDone();
      } finally {
        meters.shutdown();
      }
      assertThat(meters.awaitTermination(1, MINUTES)).isTrue();
      pipe.stack.kafka().flush();
      pipe.awaitCommitted(sent.get());

      assertDone(pipe.command("verify"));
      assertThat(totals(pipe, "1d", "yyyy-MM-dd")).isEqualTo(booked("yyyy-MM-dd"));
      assertThat(totals(pipe, "1mo", "yyyy-MM")).isEqualTo(booked("yyyy-MM"));
      assertThat(pipe.column("SELECT count() FROM $T WHERE ts < dateadd('d', -130, now())"))
          .containsExactly("0");
    }
  }

  private static void assertDone(Cli run) {
    assertThat(run.status()).as(run.out() + run.err()).isZero();
  }

  /** A second reading for a time corrects the first. */
  private void send(Pipe pipe, LocalDateTime time, int meter) {
    BigDecimal kwh = BigDecimal.valueOf(random.nextInt(5000), 3);
    books.put(time + " " + meter, kwh);
    pipe.stack
        .kafka()
        .send(
            new ProducerRecord<>(
                pipe.name,
                meter,
                null,
                "{\"ts\":\"%s:00\",\"meter\":\"m%d\",\"kwh\":%s}".formatted(time, meter, kwh)));
    sent.incrementAndGet();
  }

  private Map<String, BigDecimal> booked(String period) {
    Map<String, BigDecimal> totals = new TreeMap<>();
    books.forEach(
        (reading, kwh) ->
            totals.merge(reading.substring(0, period.length()), kwh, BigDecimal::add));
    return totals;
  }

  private static Map<String, BigDecimal> totals(Pipe pipe, String view, String period) {
    Map<String, BigDecimal> totals = new TreeMap<>();
    for (JsonNode row :
        pipe.stack
            .questdb()
            .sql(
                "SELECT to_str(to_timezone(ts, '%s'), '%s') label, kwh_sum FROM %s_%s_all"
                    .formatted(ZONE, period, pipe.name, view))) {
      totals.merge(
          row.get("label").asText(), new BigDecimal(row.get("kwh_sum").asText()), BigDecimal::add);
    }
    return totals;
  }
}
