package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.config.ValueFormat;
import io.questdb.kafka.support.Offline;
import io.questdb.kafka.support.Packing;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FuzzSeedsTest {
  @Test
  void eachFormatAndCompressionHasASeed() {
    assertThat(FuzzSeeds.ALL.stream().map(seed -> seed.config().get("value.format")))
        .hasSameElementsAs(Stream.of(ValueFormat.values()).map(FuzzSeedsTest::option).toList());
    assertThat(Stream.concat(Stream.of("none"), Stream.of(Packing.values()).map(way -> way.option)))
        .hasSameElementsAs(
            Stream.of(PayloadConfig.Compression.values()).map(FuzzSeedsTest::option).toList());
  }

  @Test
  void eachSeedGivesRows() {
    for (byte[] seed : Fuzz.seeds()) {
      Offline.Outcome outcome = Fuzz.convert(seed).get(0);
      assertThat(outcome.rows())
          .as("%s %s: %s", seed[0], seed[1], outcome.rejection())
          .isNotEmpty();
    }
  }

  /** Whatever a library throws, it is that record's rejection. */
  @Test
  void aSeedMayBeCutOrDamagedAnywhere() {
    for (byte[] seed :
        Fuzz.seeds().stream().filter(seed -> seed[1] == Packing.values().length).toList()) {
      for (int at = 2; at < seed.length; at++) {
        Fuzz.fuzzerTestOneInput(Arrays.copyOf(seed, at));
        byte[] damaged = seed.clone();
        damaged[at] = (byte) (at % 2 == 0 ? 1 : ~seed[at]);
        Fuzz.fuzzerTestOneInput(damaged);
      }
    }
  }

  private static String option(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
