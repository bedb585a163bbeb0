package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Heap;
import io.questdb.kafka.support.Offline;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FieldCacheTest {
  @Test
  void endlessNewNamesTakeBoundedHeap() {
    Offline offline =
        new Offline(
            Map.of(
                "value.format",
                "json",
                "unknown.fields",
                "ignore",
                "columns",
                "id LONG",
                "max.buffered.bytes",
                "4000000"));
    offline.convert("{\"id\":0}");
    long before = Heap.live();
    for (int i = 0; i < 60_000; i++) {
      assertThat(offline.convert("{\"id\":1,\"f" + i + "\":1}").rows()).hasSize(1);
    }
    assertThat(Heap.live() - before).isLessThan(4_000_000);
    assertThat(offline.convert("{\"id\":2}").rows()).hasSize(1);
  }
}
