package io.questdb.kafka.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ZonesTest {
  private static final List<String> FORMS =
      List.of(
          "%s %s",
          "%s%s",
          "%s (%s)",
          "%s(%s)",
          "%s [%s]",
          "%s[%s]",
          "%s %s 2026",
          "%s UTC %s",
          "%s %s (local)");
  private static final List<String> TIMES =
      List.of(
          "2026-01-15 07:00:00",
          "2026-01-15T07:00:00.5",
          "Thu Jan 15 07:00:00",
          "15 Jan 2026 7:00 PM",
          "20260115T0700",
          "15/Jan/2026:07:00:00");

  /** Each has another offset in January. */
  private static final List<String> ZONES =
      List.of(
          "UTC",
          "PST",
          "CET",
          "UTC+9",
          "GMT-3",
          "+05:30",
          "-0400",
          "Asia/Dubai",
          "Australia/Sydney",
          "est");

  @Test
  void anAcceptedTimeChangesWithItsZone() {
    Random random = new Random(1);
    int compared = 0;
    for (int run = 0; run < 5000; run++) {
      String form = FORMS.get(random.nextInt(FORMS.size()));
      String time = TIMES.get(random.nextInt(TIMES.size()));
      TimestampParser parser =
          new TimestampParser(
              random.nextBoolean() ? null : new TimePattern("yyyy-MM-dd HH:mm:ss z"),
              new Zones(ZoneId.of("Pacific/Honolulu")));
      List<String> texts =
          random
              .ints(0, ZONES.size())
              .distinct()
              .limit(2)
              .mapToObj(i -> form.formatted(time, ZONES.get(i)))
              .toList();
      List<Instant> accepted =
          texts.stream().map(text -> parse(parser, text)).filter(Objects::nonNull).toList();

      assertThat(accepted).as("%s", texts).doesNotHaveDuplicates();
      compared += accepted.size() / 2;
    }
    assertThat(compared).isGreaterThan(1000);
  }

  private static Instant parse(TimestampParser parser, String text) {
    try {
      return parser.parse(text);
    } catch (InvalidTimeException rejected) {
      return null;
    }
  }
}
