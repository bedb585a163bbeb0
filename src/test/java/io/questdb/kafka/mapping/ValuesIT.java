package io.questdb.kafka.mapping;

import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Servers;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ValuesIT {
  @TestFactory
  List<DynamicTest> eachValueIsStoredExactlyOrRejectedWithItsCause() throws IOException {
    return ValueGroup.tests(ValuesIT::store);
  }

  private static List<Object> store(Map<String, String> config, List<String> messages)
      throws Exception {
    QuestDb db = Servers.questdb().sql();
    String table = Servers.name("values");
    config.put("client.conf.string", db.clientString());
    SortedMap<Long, Object> results = new TreeMap<>();
    try (Driver driver = new Driver(table, config)) {
      results.putAll(driver.add(messages).finish().deadLetters);
    }
    db.awaitApplied();
    if (db.has(table)) {
      db.sql(table).forEach(row -> results.put(row.get("kafka_offset").asLong(), row.get("v")));
    }
    return List.copyOf(results.values());
  }
}
