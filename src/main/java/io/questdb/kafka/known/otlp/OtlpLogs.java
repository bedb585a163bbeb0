package io.questdb.kafka.known.otlp;

import static com.google.protobuf.WireFormat.FieldType.BYTES;
import static com.google.protobuf.WireFormat.FieldType.ENUM;
import static com.google.protobuf.WireFormat.FieldType.FIXED64;
import static com.google.protobuf.WireFormat.FieldType.MESSAGE;
import static com.google.protobuf.WireFormat.FieldType.STRING;
import static io.questdb.kafka.known.proto.ProtoField.field;

import io.questdb.kafka.known.proto.Proto;
import io.questdb.kafka.known.proto.ProtoField;
import io.questdb.kafka.known.row.KnownMessage;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code otlp_logs}: a row for each log record. */
public final class OtlpLogs implements KnownMessage {
  private static final ProtoField TIME = field(1, "time_unix_nano", FIXED64);
  private static final ProtoField SEVERITY_NUMBER = field(2, "severity_number", ENUM);
  private static final ProtoField SEVERITY_TEXT = field(3, "severity_text", STRING);
  private static final ProtoField BODY = field(5, "body", MESSAGE);
  private static final ProtoField ATTRIBUTES = field(6, "attributes", MESSAGE);
  private static final ProtoField TRACE_ID = field(9, "trace_id", BYTES);
  private static final ProtoField SPAN_ID = field(10, "span_id", BYTES);
  private static final ProtoField OBSERVED_TIME = field(11, "observed_time_unix_nano", FIXED64);
  private static final ProtoField EVENT_NAME = field(12, "event_name", STRING);

  private static final List<String> LEVELS =
      Stream.concat(
              Stream.of("UNSPECIFIED"),
              Stream.of("TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL")
                  .flatMap(level -> Stream.of(level, level + 2, level + 3, level + 4)))
          .toList();

  private final Otlp otlp;

  public OtlpLogs(ParseLimits limits, Warnings warnings) {
    otlp = new Otlp(limits, warnings, "logs", "log_records");
  }

  @Override
  public void read(Value value, Message context, Consumer<Value> rows) {
    otlp.forEachItem(value, (record, scope) -> rows.accept(row(record).build(scope)));
  }

  private Row row(Proto record) {
    otlp.protos.warnOfUnknownFields(record, "log record", 12);
    long time = record.whole(TIME);
    long observed = record.whole(OBSERVED_TIME);
    Row row = otlp.row(time != 0 ? time : observed, record, ATTRIBUTES);
    Otlp.putTime(row, "observed_ts", observed);

    long severity = record.constant(SEVERITY_NUMBER, LEVELS);
    String level = record.text(SEVERITY_TEXT);
    row.symbol(
        "level",
        level.isEmpty() && severity > 0 && severity < LEVELS.size()
            ? LEVELS.get((int) severity)
            : level);
    if (severity != 0) {
      row.put("severity", Value.ofWhole(severity, ColumnType.LONG));
    }

    // As text, so that the first record's kind of body does not decide the column's type.
    Value body = otlp.any(record.message(BODY), 0);
    if (body.kind != Value.Kind.NULL) {
      row.put("body", Value.ofText(ValueText.of(body), null));
    }
    return row.symbol("event", record.text(EVENT_NAME))
        .text("trace_id", record.hex(TRACE_ID))
        .text("span_id", record.hex(SPAN_ID));
  }
}
