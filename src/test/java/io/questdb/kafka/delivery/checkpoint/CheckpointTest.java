package io.questdb.kafka.delivery.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class CheckpointTest {
  @Test
  void yearsOfCheckpointsTakeAHundredRowsAndReachBackToAnyTime() {
    Map<Integer, Long> rows = new HashMap<>();
    long last = 20_000_003;
    for (long sequence = 1; sequence <= last; sequence++) {
      rows.put(new Checkpoint(sequence, 0, List.of(), List.of()).slot(), sequence);
    }
    TreeSet<Long> kept = new TreeSet<>(rows.values());

    assertThat(kept).hasSizeLessThan(100);
    for (long back = 1; back < last / 2; back *= 3) {
      assertThat(last - kept.floor(last - back)).isLessThanOrEqualTo(back + back / 2);
    }
  }

  @Test
  void anOffsetsMetadataKeepsItsFormat() {
    String text =
        "questdb-sink-2;1798000000000;7;3:9:1798000000001:0;5:20:1798000000002:12:17,6:1:1798000000003:4!;whole;1798000000004;10;30;99;0";
    Claim claim = Claim.parse(text, 5).orElseThrow();

    assertThat(claim.offset()).isEqualTo(99);
    assertThat(claim.gap()).isEqualTo(new Claim.Gap(1798000000004L, 10, 30));
    assertThat(claim.rows())
        .first()
        .isEqualTo(new Transaction(5, 20, 1797999999990L, 1798000000002L, 17, true));
    assertThat(claim.format(2)).isEqualTo(text);
    assertThat(claim.format(1)).contains(";6:1:1798000000003:4!;part;").doesNotContain("5:20");
    assertThat(Claim.parse("")).isEmpty();
  }

  @Test
  void theFirstFormatOfMetadataIsStillRead() {
    String text =
        "questdb-sink-1;1798000000000;7;3:9:1798000000001;5:20:1798000000002,6:1:1798000000003!;whole";
    Claim claim = Claim.parse(text, 99).orElseThrow();

    assertThat(claim.start()).isEqualTo(7);
    assertThat(claim.offset()).isEqualTo(99);
    assertThat(claim.gap()).isEqualTo(Claim.Gap.NONE);
    assertThat(claim.rows())
        .containsExactly(
            new Transaction(5, 20, 0, 1798000000002L, Transaction.NOT_SUSPENDED, true),
            new Transaction(6, 1, 0, 1798000000003L, Transaction.NOT_SUSPENDED, false));
    assertThat(Claim.parse(text + ";1798000000004", 99).orElseThrow().gap())
        .isEqualTo(new Claim.Gap(1798000000004L, 0, 99));
  }
}
