package io.questdb.kafka.format.influx;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableTemplate;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.List;

/** Line protocol. To jq, a line's measurement and time are two more fields. */
public final class InfluxFormat implements Format {
  private static final String MEASUREMENT = "measurement";
  private static final String TIMESTAMP = "timestamp";

  private final Payloads payloads;
  private final LineProtocolReader lines;
  private final boolean storesMeasurement;
  private final boolean forJq;

  public InfluxFormat(SinkConfig config, Payloads payloads, ParseLimits limits) {
    this.payloads = payloads;
    lines = new LineProtocolReader(limits);
    storesMeasurement = !config.routing().template().uses(TableTemplate.Source.MEASUREMENT);
    forJq = !config.fields().jq().isEmpty();
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    lines.read(
        payloads.require(blank.record()),
        line -> messages.add(blank.with(fields(line), line.measurement(), line.time())));
  }

  private Value fields(LineProtocolReader.Line line) {
    Value.Members members = new Value.Members();
    if (storesMeasurement || forJq) {
      members.add(MEASUREMENT, Value.ofText(line.measurement(), ColumnType.SYMBOL));
    }
    if (forJq) {
      members.add(TIMESTAMP, line.time() == null ? Value.ofNull() : line.time());
    }
    members.addAll(line.tagsAndFields());
    Value value = members.as(Value.Kind.OBJECT);
    return forJq ? RepeatedKeys.refuseIn(value) : value;
  }

  /** An output without a measurement or a time keeps those of its line. */
  @Override
  public Message withOutput(Message input, Value output) {
    if (output.kind != Value.Kind.OBJECT) {
      return input.with(output);
    }
    Value.Members members = new Value.Members();
    for (Value member = output.first(); member != null; member = member.next) {
      if (!member.name.equals(TIMESTAMP)
          && (storesMeasurement || !member.name.equals(MEASUREMENT))) {
        members.add(member.name, member.copy());
      }
    }
    Value measurement = output.get(MEASUREMENT);
    Value time = output.member(TIMESTAMP);
    return input.with(
        members.as(Value.Kind.OBJECT),
        measurement.isNull() ? input.measurement() : ValueText.of(measurement),
        time == null ? input.time() : time);
  }
}
