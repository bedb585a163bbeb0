package io.questdb.kafka.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixedWidthPatternTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          dd/MM/yyyy HH:mm:ss.SSS          | 29/02/2024 10:11:12.123
          yyyy-MM-dd HH:mm:ss.SSSUUU z     | 2026-01-02 10:11:12.123456 UTC
          dd/MMM/yyyy:HH:mm:ss Z           | 30/Sep/2026:23:59:59 -0330
          yyyyMMddHHmmssSSS                | 20260102101112123
          MM.dd.yyyy 'at' HH:mm            | 01.02.2026 at 10:11
          yyyy-MM-ddTHH:mm:ss,SSSUUUNNNx   | 2026-01-02T10:11:12,123456789+05:30
          """)
  void theShortCutReadsWhatTheFormatterReads(String spelling, String sample) {
    TimePattern pattern = new TimePattern(spelling);
    Zones home = new Zones(ZoneId.of("Asia/Tokyo"));
    Random random = new Random(1);
    assertThat(pattern.parse(sample, home)).isNotNull();

    for (int run = 0; run < 3000; run++) {
      StringBuilder text = new StringBuilder(sample);
      for (int changes = random.nextInt(3); changes > 0; changes--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + (random.nextInt(9) == 0 ? 2 : 1),
            String.valueOf("0123456789012 :+-Z".charAt(random.nextInt(18))));
      }
      assertThat(outcome(() -> pattern.parse(text.toString(), home)))
          .as(text.toString())
          .isEqualTo(outcome(() -> pattern.parseByFormatter(text.toString(), home)));
    }
  }

  private static Object outcome(Supplier<Instant> parse) {
    try {
      return parse.get();
    } catch (InvalidTimeException e) {
      return e.getMessage();
    }
  }
}
