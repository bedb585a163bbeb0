package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.LocalStack;
import io.questdb.kafka.stack.SelfSigned;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.NeedsQuestDb9;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyIT {
  private static final long START = 1_767_225_600;

  @Test
  @NeedsQuestDb9
  void rollupsThatMissRowsAreFoundAndMended() throws Exception {
    try (Pipe pipe = loaded()) {
      assertThat(pipe.command("rollups", "--apply", "--every", "1d").status()).isZero();
      assertThat(pipe.command("verify").status()).isZero();
      pipe.sql("UPDATE $T SET id = id");
      eventually()
          .untilAsserted(
              () ->
                  assertThat(pipe.command("verify").json().get("rollups").findValuesAsText("kind"))
                      .containsExactly("INVALID"));
      assertThat(pipe.command("verify").status()).isOne();
      assertThat(pipe.command("rollups", "--repair").status()).isZero();
      assertThat(pipe.command("verify", "--strict").json().get("complete").asBoolean()).isTrue();
    }
  }

  @Test
  void worksBehindSaslTlsAndPasswordsThatOnlyTheWorkerHas(@TempDir Path folder) throws Exception {
    LocalStack stack = Servers.local();
    SelfSigned tls = SelfSigned.in(folder);
    try (Proxy questdb = Proxy.withTls(stack.questdb().address(), tls.server());
        Proxy connect = Proxy.withTls(stack.connect().url().replace("http://", ""), tls.server());
        Pipe pipe = new Pipe(stack, Servers.name("secured"), 1)) {
      questdb.requireLogin("eve:eve-secret");
      connect.requireLogin("bob:bob-secret");
      pipe.submit().send(List.of(reading(0))).awaitCommitted(1);
      List<Object> access =
          List.of(
              "--command-config", stack.broker().saslProperties(folder),
              "--connect", "https://bob:bob-secret@" + connect.address(),
              "--connect-cacert", tls.pem(),
              "--questdb",
                  "https::addr=%s;username=eve;password=eve-secret;tls_roots=%s;"
                      .formatted(questdb.address(), tls.pem()));
      pipe.config.put("client.conf.string", "${file:/on/the/worker:questdb}");
      for (String command : List.of("verify", "status")) {
        Cli run = Cli.run(Stream.concat(Stream.of(command, pipe.name), access.stream()).toArray());
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        assertThat(run.out() + run.err()).doesNotContain("-secret");
        assertThat(Cli.run(command, Cli.configFile(pipe.config)).err())
            .contains("--set 'client.conf.string=${env:VARIABLE}'");
      }
    }
  }

  private static Pipe loaded(String... options) throws Exception {
    Pipe pipe = new Pipe(2, options);
    pipe.config.put("timestamp.field.name", "ts");
    pipe.submit()
        .send(IntStream.range(0, 120).mapToObj(VerifyIT::reading).toList())
        .awaitCommitted(120);
    return pipe;
  }

  /** Pairs of readings share a time. */
  private static String reading(int id) {
    return "{\"ts\":\"%s\",\"id\":%d,\"kind\":\"k\",\"v\":%d}"
        .formatted(
            Instant.ofEpochSecond(START + id / 2 * 7200L).toString().replace("Z", ""), id, id);
  }
}
