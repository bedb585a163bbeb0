package io.questdb.kafka.cli.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.record.ErrorContext;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Rejection;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Dead letters, counted by cause, table and field. */
final class DeadLetterGroups {
  /** Producers choose the names of fields and tables, so past this many they are left out. */
  private static final int MAX_GROUPS = 200;

  private static final Pattern SUFFIX =
      Pattern.compile("(?s)(.*) \\[cause=([a-z-]+)(?:, table=\"([^\"]*)\")?(?:, field=\"(.*)\")?]");

  /** Finds the field in a reason that has no suffix, since a topic may keep letters for years. */
  private static final Pattern FIELD = Pattern.compile("Field \"([^\"]*)\"");

  /** Whether the connector has excluded fields, which an example could show. */
  boolean hidesExamples;

  private final Map<List<String>, Group> groups = new HashMap<>();

  /** Times are those of the records. The example is the first letter's. */
  record Group(
      String cause,
      String table,
      String field,
      long count,
      String first,
      String last,
      String origin,
      String example,
      String reason,
      String remedy) {
    Group withoutContent() {
      return new Group(
          cause,
          table,
          field,
          count,
          first,
          last,
          origin,
          "[hidden]",
          cause.endsWith("-failed") ? Rejection.HIDING.strip() : reason,
          remedy);
    }

    Group plus(Group other) {
      boolean earlier = Instant.parse(other.first).isBefore(Instant.parse(first));
      boolean later = Instant.parse(other.last).isAfter(Instant.parse(last));
      return new Group(
          cause,
          table,
          field,
          count + other.count,
          earlier ? other.first : first,
          later ? other.last : last,
          origin,
          example,
          reason,
          remedy);
    }
  }

  static List<Map.Entry<String, String>> headers(ConsumerRecord<?, ?> letter) {
    return StreamSupport.stream(letter.headers().spliterator(), false)
        .map(
            header ->
                Map.entry(
                    header.key(), header.value() == null ? "" : new String(header.value(), UTF_8)))
        .toList();
  }

  void add(ConsumerRecord<byte[], byte[]> letter) {
    List<ErrorContext> sets = ErrorContext.all(headers(letter));
    ErrorContext context =
        sets.isEmpty() ? new ErrorContext(0, Map.of()) : sets.get(sets.size() - 1);
    String reason = context.get("exception.message");
    String stage = context.get("stage");
    hidesExamples |= reason.contains(Rejection.HIDING);
    Matcher suffix = SUFFIX.matcher(reason);
    Matcher field = FIELD.matcher(reason);
    List<String> key;
    if (sets.isEmpty()) {
      key = List.of("unknown", "", "");
      reason = "The dead letter has no reason.";
    } else if (stage.endsWith("CONVERTER") || stage.equals("TRANSFORMATION")) {
      key =
          List.of(
              stage.endsWith("CONVERTER")
                  ? ConversionChain.CONVERTER_FAILED
                  : ConversionChain.TRANSFORM_FAILED,
              "",
              "");
      reason =
          context.get("class.name") + ": " + rootCause(context.get("exception.stacktrace"), reason);
    } else if (suffix.matches()) {
      key =
          List.of(
              suffix.group(2),
              Objects.toString(suffix.group(3), ""),
              Objects.toString(suffix.group(4), ""));
      reason = suffix.group(1);
    } else {
      key = List.of("rejected", "", field.lookingAt() ? field.group(1) : "");
    }
    if (groups.size() >= MAX_GROUPS && !groups.containsKey(key)) {
      key = List.of(key.get(0), "", "");
    }
    String time = Instant.ofEpochMilli(letter.timestamp()).toString();
    String origin =
        sets.isEmpty()
            ? ""
            : sets.get(0).get("topic")
                + ", partition "
                + sets.get(0).get("partition")
                + ", offset "
                + sets.get(0).get("offset");
    String example =
        letter.value() == null
            ? "null"
            : Text.oneLine(
                new String(letter.value(), 0, Math.min(letter.value().length, 1000), UTF_8), 200);
    groups.merge(
        key,
        new Group(
            key.get(0),
            key.get(1),
            key.get(2),
            1,
            time,
            time,
            origin,
            example,
            Text.oneLine(reason, 1000),
            remedy(key.get(0))),
        Group::plus);
  }

  /** The most frequent first. */
  List<Group> sorted() {
    return groups.values().stream()
        .sorted(Comparator.comparingLong((Group group) -> -group.count).thenComparing(Group::first))
        .map(group -> hidesExamples ? group.withoutContent() : group)
        .toList();
  }

  private static String rootCause(String trace, String message) {
    return trace
        .lines()
        .filter(line -> line.startsWith("Caused by: "))
        .reduce((outer, inner) -> inner)
        .map(line -> line.replaceFirst("Caused by: \\S+ ?", ""))
        .orElse(message);
  }

  private static String remedy(String cause) {
    return switch (cause) {
      case "unknown" ->
          "Set errors.deadletterqueue.context.headers.enable=true. To see the reasons of these, run"
              + " preview on this topic.";
      case ConversionChain.CONVERTER_FAILED ->
          "Set a converter that reads these bytes and replay, or fix the producer.";
      case ConversionChain.TRANSFORM_FAILED ->
          "Fix the transform, or give it a predicate, then replay.";
      case "malformed" ->
          "Fix the producer. If the reason names a setting that reads these bytes, set it and"
              + " replay.";
      case "refused-by-server" ->
          "Fix the table or the server's setting that the reason names, then replay.";
      default -> "Change the connector's config as the reason says, then run dead-letters replay.";
    };
  }
}
