package io.questdb.kafka.known;

import static io.questdb.kafka.known.Rows.cells;
import static io.questdb.kafka.support.Wire.signed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.support.Packing;
import io.questdb.kafka.support.Wire;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the Prometheus of {@link RemoteWriteIT} is too old to send, and what none should. */
class RemoteWriteTest {
  private static final long TIME = 1_767_225_600_000L;
  private static final double STALE = Double.longBitsToDouble(0x7ff0000000000002L);

  @Test
  void versionTwoGivesTheRowsOfVersionOne() {
    byte[] sample = Wire.of(1, 1.5, 2, TIME);
    byte[] histogram =
        Wire.of(
            2,
            2.5,
            3,
            9.0,
            4,
            signed(-53),
            11,
            Wire.of(1, signed(1), 2, 2),
            13,
            2.0,
            13,
            0.5,
            15,
            TIME,
            16,
            1.0,
            16,
            5.0);
    List<String> rows = List.of("up 1.5 - - - -", "up 9.0 - 2.5 [1.0,5.0] [0.0,2.0,0.5]");
    assertThat(read(series(2, sample, 4, histogram))).isEqualTo(rows);
    assertThat(
            read(
                Wire.of(
                    4,
                    "",
                    4,
                    "__name__",
                    4,
                    "up",
                    5,
                    Wire.of(1, new byte[] {1, 2}, 2, sample, 3, histogram))))
        .isEqualTo(rows);
  }

  @Test
  void theEndOfASeriesIsNullAndAnInfinityIsKept() {
    assertThat(
            read(
                series(
                    2,
                    Wire.of(1, STALE, 2, TIME),
                    2,
                    Wire.of(1, Double.NEGATIVE_INFINITY, 2, TIME),
                    4,
                    Wire.of(3, STALE, 15, TIME))))
        .containsExactly("up - - - - -", "up - -Infinity - - -", "up - - - - -");
  }

  @Test
  void whatWouldBeMisreadIsRejected() {
    Map<String, byte[]> requests =
        Map.of(
            "wire type", series(2, Wire.of(1, 7, 2, TIME)),
            "comes twice", series(2, Wire.of(2, TIME, 2, TIME)),
            "not UTF-8", series(1, Wire.of(1, "a", 2, new byte[] {-1})),
            "no symbol", Wire.of(4, "", 5, Wire.of(1, new byte[] {0, 1})),
            "fewer counts", series(4, Wire.of(11, Wire.of(2, 2), 12, 2)),
            "more counts", series(4, Wire.of(12, 2)),
            "value.compression=snappy", Packing.SNAPPY_BLOCK.pack(series(2, Wire.of(2, TIME))));
    requests.forEach(
        (reason, request) -> assertThatThrownBy(() -> read(request)).hasMessageContaining(reason));
  }

  private static byte[] series(Object... fields) {
    return Wire.of(
        1,
        Wire.of(
            Stream.concat(Stream.of(1, Wire.of(1, "__name__", 2, "up")), Stream.of(fields))
                .toArray()));
  }

  private static List<String> read(byte[] request) {
    return cells(Rows.of(request, "protobuf", "prometheus"), "name value text count bounds counts");
  }
}
