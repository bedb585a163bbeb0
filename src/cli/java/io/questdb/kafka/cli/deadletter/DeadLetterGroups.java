package io.questdb.kafka.cli.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.record.ErrorContext;
import io.questdb.kafka.record.Origin;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Rejection;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Dead letters, counted by cause, table, field and reason. */
public final class DeadLetterGroups {
  /** Producers choose the names of fields and tables, so past this many they are left out. */
  private static final int MAX_GROUPS = 200;

  private static final Pattern SUFFIX =
      Pattern.compile("(?s)(.*) \\[cause=([a-z-]+)(?:, table=\"([^\"]*)\")?(?:, field=\"(.*)\")?]");

  private static final Pattern VALUES =
      Pattern.compile(
          "(?<=the value ).*?(?=, which | and is |, but"
              + " )|[{\\[].*([}\\]]|\\.\\.\\.)|\"[^\"]*\"|'[^']*'|\\S*\\d\\S*");

  /** Finds the field in a reason that has no suffix, since a topic may keep letters for years. */
  private static final Pattern FIELD = Pattern.compile("Field \"([^\"]*)\"");

  /** Whether the connector has excluded fields, which an example could show. */
  boolean hidesExamples;

  private final Map<List<String>, Group> groups = new HashMap<>();

  /** Times are those of the records. The example is the newest letter's. */
  public record Group(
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
      boolean later = !Instant.parse(other.last).isBefore(Instant.parse(last));
      Group shown = later ? other : this;
      return new Group(
          cause,
          table,
          field,
          count + other.count,
          earlier ? other.first : first,
          later ? other.last : last,
          shown.origin,
          shown.example,
          shown.reason,
          remedy);
    }
  }

  public void add(ConsumerRecord<byte[], byte[]> letter) {
    List<ErrorContext> sets = ErrorContext.all(ErrorContext.headers(letter));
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
    String origin = sets.isEmpty() ? "" : describe(sets.get(0).origin());
    add(key, reason, origin, letter);
  }

  /** For a record that was rejected just now, in this process. */
  public void add(ConsumerRecord<byte[], byte[]> record, String cause, String reason) {
    hidesExamples |= reason.contains(Rejection.HIDING.strip());
    add(
        List.of(cause, "", ""),
        reason,
        describe(new Origin(record.topic(), record.partition(), record.offset())),
        record);
  }

  private static String describe(Origin origin) {
    return origin.topic() + ", partition " + origin.partition() + ", offset " + origin.offset();
  }

  private void add(
      List<String> subject, String reason, String origin, ConsumerRecord<byte[], byte[]> letter) {
    // Reasons that differ only in their values are one reason.
    String wording = VALUES.matcher(Text.oneLine(reason, 1000)).replaceAll("").replace(" ", "");
    List<String> key = Stream.concat(subject.stream(), Stream.of(wording)).toList();
    if (groups.size() >= MAX_GROUPS && !groups.containsKey(key)) {
      key = List.of(key.get(0), "", "");
    }
    String time = Instant.ofEpochMilli(ErrorContext.last(letter).timestamp(letter)).toString();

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
  public List<Group> sorted() {
    return groups.values().stream()
        .sorted(Comparator.comparingLong((Group group) -> -group.count).thenComparing(Group::first))
        .map(group -> hidesExamples ? group.withoutContent() : group)
        .toList();
  }

  void print(Terminal terminal) {
    for (Group group : sorted()) {
      String title =
          String.format(Locale.ROOT, "%,d × %s", group.count(), group.cause())
              + (group.table().isEmpty() ? "" : ", table " + group.table())
              + (group.field().isEmpty() ? "" : ", field " + group.field());
      terminal.out.printf("%n%s%n", terminal.bold(Text.oneLine(title, 300)));
      terminal.out.println(
          "  when     "
              + group.first()
              + (group.first().equals(group.last()) ? "" : " to " + group.last()));
      terminal.out.println(
          "  example  "
              + group.example()
              + (group.origin().isEmpty() ? "" : " (" + Text.oneLine(group.origin(), 300) + ")"));
      terminal.out.println("  reason   " + group.reason());
      terminal.out.println("  remedy   " + group.remedy());
    }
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
