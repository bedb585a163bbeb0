package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Logs;
import io.questdb.kafka.support.Servers;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CasesIT {
  @TestFactory
  List<DynamicTest> messagesBecomeRows() throws IOException {
    return Case.tests(given -> true, CasesIT::run);
  }

  private static void run(Case given) throws Exception {
    QuestDb db = Servers.questdb().sql();
    String topic = Servers.name("case");
    String table = given.table().replace("$T", topic);
    db.sql("DROP TABLE IF EXISTS \"" + table + "\"");
    given.sql().forEach(statement -> db.sql(statement.replace("$T", topic)));
    Map<String, String> config = given.config(topic);
    config.put("client.conf.string", db.clientString());
    int logStart = Logs.text().length();
    try (Driver driver = new Driver(topic, config)) {
      given.sinkRecords(driver.records).forEach(driver::append);
      if (given.fails() == null) {
        driver.finish();
      } else {
        assertThatThrownBy(driver::finish)
            .hasMessageContainingAll(
                given.fails().stream()
                    .map(words -> words.replace("$T", topic))
                    .toArray(String[]::new));
      }
      given.checkRejections(driver.deadLetters);
    }
    given.logs().forEach(words -> assertThat(Logs.text().substring(logStart)).contains(words));
    db.awaitApplied();
    if (given.query() != null) {
      assertThat(db.sql(given.query()).stream().map(JsonValues::canonical))
          .isEqualTo(given.result().lines().map(Http::parse).map(JsonValues::canonical).toList());
    }
    if (given.rows() == null) {
      assertThat(db.has(table)).as("the table exists").isEqualTo(!given.sql().isEmpty());
      assertThat(db.count(table)).isZero();
    } else {
      given.checkTable(topic, TableContent.stored(db, table));
    }
  }
}
