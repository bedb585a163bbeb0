package io.questdb.kafka.cli.remedy;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.cli.verify.Verifier;
import io.questdb.kafka.cli.verify.VerifyOptions;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine;

class RepairWithoutDedupTest {
  private final Set<Object> leases = new HashSet<>();

  @ParameterizedTest
  @EnumSource(names = {"NONE", "NONE_WITH_OFFSETS"})
  void aRowThatAnotherRepairWroteAndAUserUpdatedIsNotWrittenAgain(Model.Keys keys)
      throws IOException {
    Model model = withMissingRowsAtOneTime(keys, 1);
    Map<String, Object> updated = model.rowOf(model.messages.get(0));
    updated.put("v", 7L);
    int status =
        repair(
            model,
            withOtherWriters -> {
              if (!leases.isEmpty() && model.rows.isEmpty()) {
                model.store(updated);
              }
            });
    assertThat(model.rows).containsExactly(updated);
    assertThat(status).isEqualTo(1);
  }

  @Test
  void aRepairDoesNotTakeItsOwnBatchesForAnotherWriters() throws IOException {
    Model model = withMissingRowsAtOneTime(Model.Keys.NONE, 26_000);
    assertThat(repair(model, withOtherWriters -> {})).isZero();
    assertThat(model.rows).hasSize(26_000);
  }

  private static Model withMissingRowsAtOneTime(Model.Keys keys, int count) {
    Model model = new Model(keys);
    for (int i = 0; i < count; i++) {
      model.messages.add(
          new Model.Message(i, 0, i, Model.START, Model.START * 1000, 0, false, false));
    }
    model.log.get(0).addAll(model.messages);
    model.committed[0] = count;
    return model;
  }

  private int repair(Model model, SimulatedServers.Meanwhile meanwhile) throws IOException {
    SimulatedServers servers = new SimulatedServers(model, meanwhile, model.rows::add, leases);
    return Verifier.run(
            new Deployment(Schedule.STRICT, Schedule.CHAIN, servers, servers, Terminal.silent()),
            CommandLine.populateCommand(new VerifyOptions(), "--repair"),
            Model.NAME)
        .status();
  }
}
