package io.questdb.kafka.delivery.offset;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.delivery.offset.OffsetTracker.Ticket;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tracker against a plain list of the tickets that are not safe. */
class OffsetTrackerTest {
  private final OffsetTracker tracker = new OffsetTracker(new TopicPartition("t", 0));
  private final List<Ticket> held = new ArrayList<>();
  private final List<Ticket> safe = new ArrayList<>();
  private final List<Ticket> abandoned = new ArrayList<>();
  private long next;

  @ParameterizedTest(name = "offsets up to {0} apart")
  @ValueSource(ints = {1, 3, 1000})
  void theOffsetStopsAtTheFirstRecordThatIsNotSafe(int largestStep) {
    Random random = new Random(largestStep);
    tracker.startAt(0);
    for (int step = 0; step < 3000; step++) {
      int action = random.nextInt(10);
      if (action < 3 || held.isEmpty()) {
        poll(random, largestStep);
      } else if (action < 9) {
        settle(random);
      } else {
        rewind(held.get(random.nextInt(held.size())).offset());
      }

      assertThat(tracker.position()).isEqualTo(held.isEmpty() ? next : held.get(0).offset());
    }

    assertThat(tracker.restarts()).isZero();
    assertThat(abandoned).isNotEmpty().allMatch(Ticket::isAbandoned);
    assertThat(safe).isNotEmpty().noneMatch(Ticket::isAbandoned);
    assertThat(held).noneMatch(Ticket::isAbandoned);
  }

  @Test
  void aTopicThatIsMadeAgainStartsItsOffsetsAgain() {
    tracker.startAt(990);
    Ticket old = new Ticket(tracker, 990);
    Ticket first = new Ticket(tracker, 0);
    new Ticket(tracker, 1).markSafe();
    assertThat(tracker.committable(2)).isZero();
    first.markSafe();
    assertThat(tracker.committable(2)).isEqualTo(2);
    assertThat(old.isAbandoned()).isFalse();
    assertThat(tracker.restarts()).isOne();
  }

  @Test
  void aTopicsSuccessorKeepsItsRowsAtAnOffsetThatWasPartlyStored() {
    tracker.startAt(1);
    Ticket old = new Ticket(tracker, 1);
    new Ticket(tracker, 0).markSafe();
    old.markStoredIn(List.of("table"));

    assertThat(new Ticket(tracker, 1).storedIn()).isEmpty();
    assertThat(old.storedIn()).containsExactly("table");
  }

  private void poll(Random random, int largestStep) {
    for (int count = random.nextInt(150); count > 0; count--) {
      long offset = next + random.nextInt(largestStep);
      Ticket ticket = new Ticket(tracker, offset);
      assertThat(ticket.offset()).isEqualTo(offset);
      held.add(ticket);
      next = offset + 1;
    }
  }

  /** A run of records may overtake earlier ones, as it does behind a slow dead letter. */
  private void settle(Random random) {
    int from = random.nextBoolean() ? 0 : random.nextInt(held.size());
    List<Ticket> run = held.subList(from, Math.min(held.size(), from + random.nextInt(150)));
    run.forEach(Ticket::markSafe);
    safe.addAll(run);
    run.clear();
  }

  /** The write that was on its way is acknowledged all the same. */
  private void rewind(long offset) {
    List<Ticket> givenUp = held.stream().filter(ticket -> ticket.offset() >= offset).toList();
    tracker.rewind(offset);
    givenUp.forEach(Ticket::markSafe);
    abandoned.addAll(givenUp);
    held.subList(held.size() - givenUp.size(), held.size()).clear();
    next = offset;
  }
}
