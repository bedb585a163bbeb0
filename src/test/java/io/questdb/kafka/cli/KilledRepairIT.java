package io.questdb.kafka.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Proxy;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A repair is killed after each of its statements in turn, and run again. */
@Tag("long")
class KilledRepairIT extends RolledTable {
  @Test
  void ofInvalidViews() throws Exception {
    rollUpMonths();
    boolean killed = true;
    for (int statements = 1; killed; statements++) {
      correct();
      killed = repairIsKilledAfter(statements);
      assertNothingIsLost();
    }
  }

  @Test
  void afterASwap() throws Exception {
    rollUpMonths();
    boolean killed = true;
    for (int statements = 1; killed; statements++) {
      sql("DROP TABLE IF EXISTS $T_old");
      both("UPDATE $T SET v = v + 1 WHERE ts >= '" + daysAgo(8) + "'");
      fillSuccessor(daysAgo(8));
      api(db.clientString()).beforeSwap(table + "_new", daysAgo(8), Ttl.parse("5 DAYS"));
      swap();
      killed = repairIsKilledAfter(statements);
      assertNothingIsLost();
    }
  }

  /** Once the copies are gone, the statements are those of any repair. */
  @Test
  void thatFoldsSavedCopies() throws Exception {
    boolean copiesAreLeft = true;
    for (int statements = 1; copiesAreLeft; statements++) {
      dropTables();
      createTables();
      runFirstRelease();
      assertThat(repairIsKilledAfter(statements)).isTrue();
      copiesAreLeft = objects().stream().anyMatch(name -> name.contains("_saved_"));
      assertNothingIsLost();
    }
  }

  private void assertNothingIsLost() throws Exception {
    assertThat(rows("SELECT sum(samples) FROM $T_1mo_all"))
        .as("what readers get meanwhile")
        .isEqualTo(rows("SELECT count() FROM $T_whole"));
    insert(daysAgo(2), 2);
    rollups("--repair");
    assertEachLevel();
    assertThat(objects())
        .noneMatch(name -> name.contains("_rebuilding_") || name.contains("_saved_"));
    assertThat(rows("SELECT ttlValue FROM tables() WHERE table_name = '$T'")).containsExactly("5");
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
