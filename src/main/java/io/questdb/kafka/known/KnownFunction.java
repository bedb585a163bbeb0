package io.questdb.kafka.known;

import io.questdb.kafka.known.log.Logfmt;
import io.questdb.kafka.known.log.Syslog;
import io.questdb.kafka.known.otlp.OtlpLogs;
import io.questdb.kafka.known.otlp.OtlpMetrics;
import io.questdb.kafka.known.prometheus.RemoteWrite;
import io.questdb.kafka.known.row.KnownMessage;
import io.questdb.kafka.known.sparkplug.Sparkplug;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.ArrayList;
import java.util.List;

/** A known message by its name in jq. */
public final class KnownFunction {
  public static final List<String> NAMES =
      List.of("otlp_metrics", "otlp_logs", "prometheus", "sparkplug", "syslog", "logfmt");

  private final String name;
  private final String shape;
  private final KnownMessage reader;

  /** The value is not of the function's shape. */
  public static final class WrongShape extends Exception {
    private static final long serialVersionUID = 1;

    WrongShape(String function, String shape, Exception problem) {
      super(function + " needs " + shape + ", but " + problem.getMessage(), null, false, false);
    }
  }

  private KnownFunction(String name, String shape, KnownMessage reader) {
    this.name = name;
    this.shape = shape;
    this.reader = reader;
  }

  public static KnownFunction of(
      String name, ParseLimits limits, boolean decimalComma, Warnings warnings) {
    return switch (name) {
      case "otlp_metrics" ->
          new KnownFunction(name, "OTLP's resourceMetrics", new OtlpMetrics(limits, warnings));
      case "otlp_logs" ->
          new KnownFunction(name, "OTLP's resourceLogs", new OtlpLogs(limits, warnings));
      case "prometheus" ->
          new KnownFunction(
              name,
              "a remote write request, which value.compression=snappy unpacks",
              new RemoteWrite(limits, warnings));
      case "sparkplug" ->
          new KnownFunction(name, "a Sparkplug B payload", new Sparkplug(limits, warnings));
      case "syslog" ->
          new KnownFunction(
              name, "a line that starts with a priority such as <34>", new Syslog(limits));
      case "logfmt" ->
          new KnownFunction(name, "name=value pairs", new Logfmt(limits, decimalComma));
      default -> throw new IllegalArgumentException(name);
    };
  }

  public static boolean readsKey(String name) {
    return name.equals("sparkplug");
  }

  /** The objects in the function's rows that hold OpenTelemetry's attributes. */
  public static List<String> attributeObjects(String name) {
    return name.startsWith("otlp_") ? List.of("attr", "resource", "scope_attr") : List.of();
  }

  public List<Value> rows(Value value, Message context) throws WrongShape {
    List<Value> rows = new ArrayList<>();
    try {
      reader.read(value, context, rows::add);
    } catch (IllegalArgumentException e) {
      throw new WrongShape(name, shape, e);
    }
    return rows;
  }
}
