package io.questdb.kafka.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.SmallHeap;
import org.junit.jupiter.api.Test;

class LargeRecordsAtOnceIT {
  @Test
  void takingTurnsKeepsThemWithinASmallHeap() throws Exception {
    assertThat(SmallHeap.run(LargeRecordsAtOnce.class)).contains("The heap held");
  }
}
