package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.support.Offline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cases that need no table beforehand, with no server. */
class CasesTest {
  @TestFactory
  List<DynamicTest> messagesBecomeRows() throws IOException {
    return Case.tests(given -> given.sql().isEmpty() && given.fails() == null, CasesTest::run);
  }

  private static void run(Case given) {
    Offline offline = new Offline(given.config("t"));
    List<RowCollector.Row> rows = new ArrayList<>();
    Map<Long, String> reasons = new HashMap<>();
    for (SinkRecord record : given.sinkRecords(offline.records)) {
      Offline.Outcome outcome = offline.convert(record);
      rows.addAll(outcome.rows());
      if (outcome.rejection() != null) {
        reasons.put(record.kafkaOffset(), outcome.rejection().getMessage());
      }
    }
    given.checkRejections(reasons);
    List<Table> tables =
        offline.pipeline.changes().stream()
            .map(TableChange::result)
            .filter(table -> table.name().equals(given.table().replace("$T", "t")))
            .toList();
    assertThat(tables).hasSize(given.rows() == null ? 0 : 1);
    tables.forEach(table -> given.checkTable("t", TableContent.planned(table, rows), row -> row));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          json   | columns=v LONG           | {"v":[{"password":"swordfish"}]}
          json   | columns=v LONG           | [{"password":"swordfish"}]
          json   | columns=v LONG           | {"password":swordfish}
          json   | timestamp.field.name=ts  | {"password":"swordfish"}
          json   | timestamp.field.name=ts  | {"ts":{"seconds":"x","nanos":1},"password":"swordfish"}
          json   | timestamp.field.name=ts  | {"ts":{"password":"swordfish"}}
          json   | timestamp.field.name=password | {"password":"swordfish"}
          json   | dedup.keys=id            | {"password":"swordfish"}
          json   | dedup.keys=none          | {"password":"swordfish"}
          json   | split.field=a            | {"a":{"password":"swordfish"}}
          json   | value.jq=.password + 1   | {"password":"swordfish"}
          json   | table=${value.a}         | {"password":"swordfish"}
          json_envelope | dedup.keys=id     | {"password":"swordfish"}
          influx | dedup.keys=id            | m password=swordfish
          """)
  void noReasonShowsAnExcludedValue(String format, String option, String message) {
    String[] parts = option.split("=", 2);
    Offline offline =
        new Offline(
            Map.of("value.format", format, "fields.exclude", "*password", parts[0], parts[1]));

    assertThat(offline.convert(message).rejection().getMessage())
        .doesNotContain("swordfish", "\u0002");
  }
}
