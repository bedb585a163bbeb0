package io.questdb.kafka.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Proxy;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class KilledRepairIT extends RolledTable {
  @ParameterizedTest
  @ValueSource(strings = {"invalid", "first release", "swap"})
  void aRepairThatIsKilledAtAnyStatementLosesNothing(String cause) throws Exception {
    boolean killed = true;
    for (int statements = 1; killed; statements++) {
      if (statements == 1 || !cause.equals("invalid")) {
        dropTables();
        createTables();
        switch (cause) {
          case "first release" -> runFirstRelease();
          default -> rollUpMonths();
        }
      }
      if (cause.equals("swap")) {
        both("UPDATE $T SET v = v + 1 WHERE ts >= '" + daysAgo(8) + "'");
        fillSuccessor(daysAgo(8));
        api(db.clientString()).beforeSwap(table + "_new", daysAgo(8), Ttl.parse("5 DAYS"));
        swap();
      } else if (cause.equals("invalid")) {
        correct();
      }
      killed = repairIsKilledAfter(statements);
      assertThat(rows("SELECT sum(samples) FROM $T_1mo_all"))
          .as("what readers get after statement %d", statements)
          .isEqualTo(rows("SELECT count() FROM $T_whole"));
      insert(daysAgo(2), 2);
      rollups("--repair");
      assertEachLevel();
      assertThat(objects())
          .noneMatch(name -> name.contains("_rebuilding_") || name.contains("_saved_"));
      assertThat(rows("SELECT ttlValue FROM tables() WHERE table_name = '$T'"))
          .containsExactly("5");
    }
  }

  private boolean repairIsKilledAfter(int statements) throws Exception {
    AtomicInteger left = new AtomicInteger(statements);
    try (Proxy proxy = new Proxy(db)) {
      proxy.rule =
          call -> {
            if (left.get() == 0) {
              call.status = 403;
            } else if (call.sql().matches("(?s)(CREATE|DROP|RENAME|INSERT|ALTER|REFRESH) .*")) {
              left.decrementAndGet();
            }
          };
      Cli run = Cli.run("rollups", config, "--questdb", proxy.address(), "--repair");
      assertThat(run.status()).as(run.err()).isEqualTo(left.get() == 0 ? 2 : 0);
      return left.get() == 0;
    }
  }
}
