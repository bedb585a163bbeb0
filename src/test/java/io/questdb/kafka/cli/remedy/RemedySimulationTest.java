package io.questdb.kafka.cli.remedy;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs verify, repairs and replays beside everything else that changes a table or a topic. */
class RemedySimulationTest {
  private static final int RUNS = Integer.getInteger("simulation.runs", 500);

  @TempDir Path folder;

  @Test
  void noCommandLosesOrDoublesAValueOrOverstates() throws IOException {
    for (int seed = 0; seed < RUNS; seed++) {
      run(seed, false);
    }
  }

  @Test
  void aRepairThatTakesTheTopicForTheOnlyAuthorIsCaught() {
    assertThatThrownBy(
            () -> {
              for (int seed = 0; seed < 100; seed++) {
                run(seed, true);
              }
            })
        .hasMessageContaining("is lost");
  }

  private void run(int seed, boolean overwritesUnasked) throws IOException {
    Schedule schedule =
        new Schedule(
            seed, Files.createDirectory(folder.resolve("seed-" + seed)), overwritesUnasked);
    try {
      schedule.run();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "Seed " + seed + ": " + e + "\n" + String.join("\n", schedule.trace), e);
    }
  }
}
