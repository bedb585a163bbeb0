package io.questdb.kafka.known;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.SmallHeap;
import org.junit.jupiter.api.Test;

class CostlyMessagesIT {
  @Test
  void eachIsStoredOrRejectedInASmallHeap() throws Exception {
    assertThat(SmallHeap.run(CostlyMessages.class)).contains("The heap held");
  }
}
