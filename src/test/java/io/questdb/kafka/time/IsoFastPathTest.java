package io.questdb.kafka.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The short cut remembers the last minute, which must never show in a result. */
class IsoFastPathTest {
  private final Zones zones = new Zones(ZoneOffset.UTC);
  private final IsoFastPath used = new IsoFastPath();
  private final Random random = new Random(1);
  private OffsetDateTime time = OffsetDateTime.parse("1970-01-01T00:00:00Z");

  @Test
  void aRunOfTimesIsReadAsTheFormatterWroteIt() {
    for (int i = 0; i < 20_000; i++) {
      String text = nextTime();
      assertThat(used.parse(text, zones)).as(text).isEqualTo(time.toInstant());
    }
  }

  @Test
  void aDamagedTimeIsReadTheSameWhateverCameBefore() {
    String damage = "0123456789-:.,TZ x";
    for (int i = 0; i < 20_000; i++) {
      StringBuilder text = new StringBuilder(nextTime());
      assertThat(used.parse(text.toString(), zones)).isEqualTo(time.toInstant());
      text.setCharAt(random.nextInt(text.length()), damage.charAt(random.nextInt(damage.length())));
      text.setLength(text.length() - (random.nextBoolean() ? 0 : random.nextInt(12)));

      Object first = outcome(new IsoFastPath(), text.toString());
      assertThat(outcome(used, text.toString())).as("%s", text).isEqualTo(first);
      assertThat(outcome(used, text.toString())).as("%s again", text).isEqualTo(first);
    }
  }

  private String nextTime() {
    int unit = (int) Math.pow(10, random.nextInt(10));
    time =
        time.plusSeconds(random.nextInt(random.nextInt(10) == 0 ? 5_000_000 : 20))
            .withNano(random.nextInt(1_000_000_000) / unit * unit)
            .withOffsetSameLocal(ZoneOffset.ofTotalSeconds(1800 * (random.nextInt(5) - 2)));
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
  }

  private Object outcome(IsoFastPath parser, String text) {
    try {
      return parser.parse(text, zones);
    } catch (DateTimeException e) {
      return e.getMessage();
    }
  }
}
