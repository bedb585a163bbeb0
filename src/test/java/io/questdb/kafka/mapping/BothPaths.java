package io.questdb.kafka.mapping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.ilp.IlpRowWriter;
import io.questdb.kafka.mapping.plan.TablePlan;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.support.Records;
import io.questdb.kafka.text.Warnings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;

/** Two converters that get the same records: one tries the direct path on each, the other never. */
final class BothPaths {
  int direct;
  int rejected;

  private final Side trying;
  private final Side general;
  private long offset;

  BothPaths(Map<String, String> options, Function<String, Table> catalog) {
    SinkConfig config = config(options);
    trying = new Side(config, catalog);
    general = new Side(config, catalog);
  }

  static SinkConfig config(Map<String, String> options) {
    Map<String, String> all = new HashMap<>(options);
    all.put("value.format", "json");
    all.putIfAbsent("client.conf.string", "http::addr=127.0.0.1:1;");
    return SinkConfig.of(all);
  }

  void check(Object key, byte[] message) {
    long time = Records.KAFKA_TIME + offset;
    check(
        new SinkRecord(
            "t", 0, null, key, null, message, offset++, time, TimestampType.CREATE_TIME));
  }

  void check(SinkRecord record) {
    Conversion result = trying.converter.convertDirectly(record);
    direct += result == null ? 0 : 1;
    result = result == null ? trying.convertWhole(record) : result;
    rejected += result instanceof Conversion.Rejected ? 1 : 0;
    assertThat(trying.outcome(result))
        .as(() -> record.value() instanceof byte[] bytes ? new String(bytes, UTF_8) : "")
        .isEqualTo(general.outcome(general.convertWhole(record)));
  }

  /** As when someone has altered the table. */
  void learn(Table table) {
    trying.converter.learn(List.of(table));
    general.converter.learn(List.of(table));
  }

  /** As when a batch must be made again. */
  void forgetChanges() {
    trying.converter.forgetChanges();
    general.converter.forgetChanges();
  }

  private static final class Side {
    final IlpRowWriter lines = new IlpRowWriter();
    final List<String> warnings = new ArrayList<>();
    final RecordConverter converter;
    final Function<String, Table> catalog;

    Side(SinkConfig config, Function<String, Table> catalog) {
      this.catalog = catalog;
      long cache = config.delivery().maxBufferedBytes() / 8;
      converter =
          new RecordConverter(config, lines, () -> cache, () -> 0, new Warnings(warnings::add));
    }

    Conversion convertWhole(SinkRecord record) {
      Conversion result = converter.convertWhole(record);
      if (result instanceof Conversion.NeedsTables needs) {
        converter.learn(needs.names().stream().map(catalog).toList());
        return converter.convertWhole(record);
      }
      return result;
    }

    List<Object> outcome(Conversion result) {
      if (result instanceof Conversion.Rejected refusal) {
        return List.of(refusal.reason().getMessage(), changes(refusal.tables()), warnings);
      }
      Conversion.Rows rows = (Conversion.Rows) result;
      return List.of(
          new String(lines.page(), lines.start(), lines.length(), ISO_8859_1),
          List.of(rows.count(), rows.rescuedFields(), rows.expiredRows(), rows.micros()),
          changes(rows.tables()),
          warnings);
    }

    private static List<TableChange> changes(List<TablePlan> plans) {
      return plans.stream().map(TablePlan::change).toList();
    }
  }
}
