package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.support.Cli;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class NewNameIT {
  /** Without DEDUP, a record that is read again shows. */
  @Test
  void theRunbookMovesAConnectorAndReadsNothingAgain() throws Exception {
    assumeTrue(shell("command -v curl && command -v jq") == 0, "it needs curl and jq");
    try (Pipe old =
        new Pipe(
            2,
            "dedup.keys",
            "none",
            "columns",
            "kafka_topic SYMBOL, kafka_partition INT, kafka_offset LONG")) {
      Connect connect = old.stack.connect();
      String name = old.name + "_new";
      String runbook =
          Runbook.code("A new name for a connector")
              .replace("localhost:8083", connect.url())
              .replace("sensors", old.name);
      old.submit().send(List.of("{\"id\":0}", "{\"id\":1}")).awaitCommitted(2);

      assertThat(shell(runbook.replace("meters", old.name))).as("a name that is taken").isNotZero();
      assertThat(connect.has(old.name)).isTrue();
      assertThat(shell(runbook.replace("meters", name))).isZero();
      try {
        assertThat(connect.has(old.name)).isFalse();
        old.send(List.of("{\"id\":2}", "{\"id\":3}"));
        eventually().until(() -> old.stack.kafka().committed(old.name) == 4);
        old.stack.questdb().awaitApplied();
        assertThat(old.stack.questdb().column("SELECT id::LONG FROM " + old.name))
            .containsExactlyInAnyOrder("0", "1", "2", "3");
        Cli verify =
            Cli.run(
                "verify",
                name,
                "--json",
                "--connect",
                connect.url(),
                "--questdb",
                old.stack.questdb().address(),
                "--bootstrap-server",
                old.stack.kafka().address());
        assertThat(verify.json().get("matched").asInt()).isEqualTo(4);
      } finally {
        connect.delete(name);
      }
    }
  }

  private static int shell(String script) throws IOException, InterruptedException {
    return new ProcessBuilder("sh", "-c", script)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start()
        .waitFor();
  }
}
