package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.LocalStack;
import io.questdb.kafka.stack.SelfSigned;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Follows docs/runbooks.md from each mistake to a clean verify. */
class VerifyIT {
  private static final long START = 1_767_225_600;

  @ParameterizedTest
  @CsvSource({
    "timestamp.zone, Asia/Tokyo, UTC",
    "columns, v VARCHAR, v DOUBLE",
    "dedup.keys, kind, id"
  })
  void aTableThatAWrongOptionMadeIsBuiltAgain(String option, String wrong, String right)
      throws Exception {
    try (Pipe pipe = loaded(option, wrong)) {
      long before = pipe.stack.questdb().count(pipe.name);
      assertThat(pipe.command("rollups", "--apply", "--columns", "id").status()).isZero();
      pipe.stack.connect().require("PUT", "/connectors/" + pipe.name + "/stop", null);
      pipe.config.put(option, right);
      pipe.submit();
      pipe.sql("RENAME TABLE $T TO $T_old");
      assertRepaired(pipe);
      pipe.stack.connect().require("PUT", "/connectors/" + pipe.name + "/resume", null);
      assertThat(pipe.command("rollups", "--repair").status()).isZero();
      for (String interval : List.of("1m", "1h", "1d")) {
        pipe.sql("DROP TABLE IF EXISTS $T_" + interval + "_history");
      }
      assertThat(pipe.command("rollups", "--apply").status()).isZero();
      assertThat(pipe.stack.questdb().column("SELECT sum(samples) FROM " + pipe.name + "_1h_all"))
          .containsExactly("120");
      pipe.send(List.of(reading(120))).awaitCommitted(121);
      assertThat(pipe.command("verify").counts("matched", "unexpected")).containsExactly(121L, 0L);
      assertThat(pipe.stack.questdb().count(pipe.name + "_old")).isEqualTo(before);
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

  private static void assertRepaired(Pipe pipe) throws Exception {
    Cli repair = pipe.command("verify", "--repair");
    assertThat(repair.status()).as(repair.out()).isZero();
    assertThat(pipe.stack.questdb().column("SELECT sum(v)::LONG FROM " + pipe.name))
        .containsExactly(Integer.toString(119 * 60));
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
