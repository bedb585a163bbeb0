package io.questdb.kafka.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.SmallHeap;
import org.junit.jupiter.api.Test;

class CostlyPayloadsIT {
  @Test
  void eachIsStoredOrRejectedInASmallHeap() throws Exception {
    assertThat(SmallHeap.run(CostlyPayloads.class)).contains("The heap held");
  }
}
