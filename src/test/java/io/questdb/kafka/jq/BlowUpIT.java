package io.questdb.kafka.jq;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.SmallHeap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BlowUpIT {
  @Test
  @Timeout(240)
  void eachProgramEndsInRowsOrARejection() throws Exception {
    assertThat(SmallHeap.run(BlowUps.class)).endsWith("the others were rejected\n");
  }
}
