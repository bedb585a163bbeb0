package io.questdb.kafka.known.prometheus;

import static com.google.protobuf.WireFormat.FieldType.DOUBLE;
import static com.google.protobuf.WireFormat.FieldType.INT64;
import static com.google.protobuf.WireFormat.FieldType.MESSAGE;
import static com.google.protobuf.WireFormat.FieldType.STRING;
import static com.google.protobuf.WireFormat.FieldType.UINT32;
import static io.questdb.kafka.known.proto.ProtoField.field;

import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.known.proto.Proto;
import io.questdb.kafka.known.proto.ProtoField;
import io.questdb.kafka.known.proto.Protos;
import io.questdb.kafka.known.row.KnownMessage;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** {@code prometheus}: a row for each sample of a remote write request, of version 1 or 2. */
public final class RemoteWrite implements KnownMessage {
  private static final ProtoField SERIES = field(1, "timeseries", MESSAGE);
  private static final ProtoField METADATA = field(3, "metadata", MESSAGE);
  private static final ProtoField LABELS = field(1, "labels", MESSAGE);
  private static final ProtoField LABEL_NAME = field(1, "name", STRING);
  private static final ProtoField LABEL_VALUE = field(2, "value", STRING);
  private static final ProtoField SAMPLES = field(2, "samples", MESSAGE);
  private static final ProtoField EXEMPLARS = field(3, "exemplars", MESSAGE);
  private static final ProtoField HISTOGRAMS = field(4, "histograms", MESSAGE);
  private static final ProtoField VALUE = field(1, "value", DOUBLE);
  private static final ProtoField TIMESTAMP = field(2, "timestamp", INT64);

  private static final ProtoField V2_SYMBOLS = field(4, "symbols", STRING);
  private static final ProtoField V2_SERIES = field(5, "timeseries", MESSAGE);
  private static final ProtoField V2_LABELS = field(1, "labels_refs", UINT32);
  private static final ProtoField V2_HISTOGRAMS = field(3, "histograms", MESSAGE);

  private static final Set<String> OUR_COLUMNS =
      Set.of(
          "timestamp",
          "name",
          "value",
          "text",
          "count",
          "bounds",
          "counts",
          "key",
          "cdc_unchanged");

  private final ParseLimits limits;
  private final Protos protos;
  private final TextMeter references;

  public RemoteWrite(ParseLimits limits, Warnings warnings) {
    this.limits = limits;
    protos = new Protos(limits, warnings);
    references = new TextMeter(limits);
  }

  @Override
  public void read(Value value, Message context, Consumer<Value> rows) {
    Proto request = protos.open(value);
    if (request.has(V2_SYMBOLS)) {
      List<String> symbols = request.texts(V2_SYMBOLS);
      references.reset();
      request.expect(V2_SERIES, V2_SYMBOLS);
      protos.warnOfUnknownFields(request, "request", 5);
      request.forEach(
          V2_SERIES,
          series -> {
            protos.warnOfUnknownFields(series, "time series", 6);
            samples(series, labels(series, symbols), V2_HISTOGRAMS, rows);
          });
    } else {
      request.expect(SERIES, METADATA);
      protos.warnOfUnknownFields(request, "request", 3);
      request.forEach(
          SERIES,
          series -> {
            series.expect(LABELS, SAMPLES, EXEMPLARS, HISTOGRAMS);
            protos.warnOfUnknownFields(series, "time series", 4);
            samples(series, labels(series), HISTOGRAMS, rows);
          });
    }
  }

  private Row labels(Proto series) {
    Row labels = new Row(limits);
    series.forEach(
        LABELS,
        label -> labels.put(label.text(LABEL_NAME), Value.ofText(label.text(LABEL_VALUE), null)));
    return labels;
  }

  private Row labels(Proto series, List<String> symbols) {
    Row labels = new Row(limits);
    long[] pairs = series.wholes(V2_LABELS);
    for (int i = 0; i < pairs.length; i += 2) {
      labels.put(symbol(symbols, pairs, i), Value.ofText(symbol(symbols, pairs, i + 1), null));
    }
    return labels;
  }

  private String symbol(List<String> symbols, long[] pairs, int at) {
    if (at == pairs.length || pairs[at] < 0 || pairs[at] >= symbols.size()) {
      throw new IllegalArgumentException("a label refers to no symbol");
    }
    return references.count(symbols.get((int) pairs[at]));
  }

  private void samples(Proto series, Row labels, ProtoField histograms, Consumer<Value> rows) {
    Value sent = labels.build();
    for (Value label = sent.first(); label != null; label = label.next) {
      if (isOurs(label.name)) {
        label.name = freeName(label.name, sent);
      }
    }
    Value name = sent.member("__name__");
    if (name != null) {
      name.name = "name";
    }
    Row.Shared shared = labels.share();
    series.forEach(
        SAMPLES,
        sample -> {
          protos.warnOfUnknownFields(sample, "sample", 3);
          rows.accept(
              new Row(limits)
                  .millis("timestamp", sample.whole(TIMESTAMP))
                  .reading(sample.real(VALUE))
                  .build(shared));
        });
    series.forEach(
        histograms,
        histogram -> {
          protos.warnOfUnknownFields(histogram, "histogram", 17);
          rows.accept(NativeHistogram.row(histogram, limits).build(shared));
        });
  }

  private static boolean isOurs(String label) {
    String column = Names.key(Names.column(label));
    return OUR_COLUMNS.contains(column) || MetadataColumn.of(column) != null;
  }

  /** The series may have the label {@code label_name} beside {@code name}. */
  private String freeName(String label, Value labels) {
    String name = "label_" + label;
    for (Value other = labels.first(); other != null; other = other.next) {
      limits.countText(1);
      if (other.name.equals(name)) {
        return freeName(name, labels);
      }
    }
    return name;
  }
}
