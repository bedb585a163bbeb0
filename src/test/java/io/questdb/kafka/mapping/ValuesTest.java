package io.questdb.kafka.mapping;

import io.questdb.kafka.stack.Http;
import io.questdb.kafka.support.Offline;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ValuesTest {
  @TestFactory
  List<DynamicTest> eachValueBecomesItsExactCellOrIsRejectedWithItsCause() throws IOException {
    return ValueGroup.tests(
        (config, messages) -> {
          Offline run = new Offline(config);
          return messages.stream().map(run::convert).map(ValuesTest::cell).toList();
        });
  }

  private static Object cell(Offline.Outcome outcome) {
    if (outcome.rejection() != null) {
      return outcome.rejection().getMessage();
    }
    return Http.parse(Objects.toString(outcome.rows().get(0).cells().get("v")));
  }
}
