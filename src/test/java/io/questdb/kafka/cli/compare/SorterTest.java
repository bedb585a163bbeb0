package io.questdb.kafka.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SorterTest {

  /** The limits give no run, a few, and enough to be merged twice on the way. */
  @ParameterizedTest
  @ValueSource(ints = {1 << 20, 10_000, 200})
  void givesEachEntryOnceAndInOrder(int maxBytes) {
    Random random = new Random(maxBytes);
    List<String> added = new ArrayList<>();
    List<String> given = new ArrayList<>();
    try (Sorter sorter = new Sorter(maxBytes)) {
      for (int i = 0; i < 4000; i++) {
        byte[] entry = new byte[random.nextInt(6)];
        random.nextBytes(entry);
        added.add(HexFormat.of().formatHex(entry));
        sorter.add(entry);
      }
      sorter.forEach(entry -> given.add(HexFormat.of().formatHex(entry)));
    }
    assertThat(given).isEqualTo(added.stream().sorted().toList());
  }
}
