package io.questdb.kafka.cli.remedy;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.cli.verify.Verifier;
import io.questdb.kafka.cli.verify.VerifyOptions;
import io.questdb.kafka.cli.verify.VerifyReport;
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
    VerifyReport report =
        repair(
            model,
            withOtherWriters -> {
              if (!leases.isEmpty() && model.rows.isEmpty()) {
                model.store(updated);
              }
            });
    assertThat(model.rows).containsExactly(updated);
    assertThat(report.status()).isEqualTo(1);
  }

  @Test
  void aRepairDoesNotTakeItsOwnBatchesForAnotherWriters() throws IOException {
    Model model = withMissingRowsAtOneTime(Model.Keys.NONE, 26_000);
    assertThat(repair(model, withOtherWriters -> {}).status()).isZero();
    assertThat(model.rows).hasSize(26_000);
  }

  @Test
  void aRepairThatTheConnectorKeepsOvertakingGivesUpAndSaysSo() throws IOException {
    Model model = withMissingRowsAtOneTime(Model.Keys.NONE, 1);
    VerifyReport report =
        repair(
            model,
            withOtherWriters -> {
              if (withOtherWriters && !leases.isEmpty()) {
                model.store(model.rowOf(commitMessage(model)));
              }
            });
    assertThat(model.rows).doesNotHaveDuplicates().hasSize(model.messages.size() - 1);
    assertThat(report.status()).isEqualTo(1);
    assertThat(report).extracting("json").asString().contains("still unwritten");
  }

  private static Model withMissingRowsAtOneTime(Model.Keys keys, int count) {
    Model model = new Model(keys);
    for (int i = 0; i < count; i++) {
      commitMessage(model);
    }
    return model;
  }

  private static Model.Message commitMessage(Model model) {
    int offset = model.committed[0]++;
    Model.Message message =
        new Model.Message(offset, 0, offset, Model.START, Model.START * 1000, 0, false, false);
    model.messages.add(message);
    model.log.get(0).add(message);
    return message;
  }

  private VerifyReport repair(Model model, SimulatedServers.Meanwhile meanwhile)
      throws IOException {
    SimulatedServers servers = new SimulatedServers(model, meanwhile, model.rows::add, leases);
    return Verifier.run(
        new Deployment(Schedule.STRICT, Schedule.CHAIN, servers, servers, Terminal.silent()),
        CommandLine.populateCommand(new VerifyOptions(), "--repair"),
        Model.NAME);
  }
}
