package io.questdb.kafka.cli.suggest;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.TimeConfig;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.TimePattern;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the fields that are times, and picks the row's time among them. */
final class TimeAdvisor {
  private static final Pattern LOCAL_DATE = Pattern.compile("\\d\\d?([./-])\\d\\d?\\1\\d{4}\\b");
  private static final List<String> CLOCKS =
      List.of(" H:mm:ss", " H:mm", " H:mm:ss.U+", " h:mm:ss a", " h:mm a", "");

  /** Those that can be read in only one way. */
  private static final List<String> PLAIN_DATES =
      List.of(
          "yyyy/M/d",
          "yyyy.M.d",
          "d MMM yyyy",
          "d-MMM-yyyy",
          "d MMMM yyyy",
          "MMM d, yyyy",
          "MMM d yyyy",
          "dd/MMM/yyyy:HH:mm:ss Z");

  private static final List<String> COMPACT = List.of("yyyyMMddHHmmss", "yyyyMMddHHmmssSSS");

  private final Suggestion suggestion;
  private final List<FieldProfile> fields;
  private final Set<FieldProfile> ambiguous = new HashSet<>();
  private @Nullable String pattern;

  TimeAdvisor(Suggestion suggestion, List<FieldProfile> fields) {
    this.suggestion = suggestion;
    this.fields = List.copyOf(fields);
    fields.forEach(this::findDayAndMonth);
    fields.forEach(this::findPlainPattern);
  }

  /**
   * Returns the fields that make the row's time: one, a date and a time of day, or none. The flag
   * lets a row without them take Kafka's.
   */
  List<FieldProfile> adviseRowTime(int rows, boolean mayLackIt) {
    FieldTimes time =
        best(rows, FieldTimes::areTimes)
            .or(() -> inCompactDigits(rows))
            .or(() -> best(rows, FieldTimes::runLikeAClock))
            .orElse(null);
    if (time == null) {
      suggestion.set(Options.TIME_FROM_KAFKA, "true", "no field holds the time of most messages");
      doubtUnreadTime(rows);
      return List.of();
    }
    FieldProfile field = time.field();
    FieldProfile clock = time.areDates() && !time.areNumbers() ? timeOfDay(field) : null;
    List<FieldProfile> parts = clock == null ? List.of(field) : List.of(field, clock);
    suggestion.set(
        Options.TIME_FIELD,
        parts.stream()
            .map(part -> part.name.contains(",") ? part.column() : part.name)
            .collect(joining(",")),
        (time.areTimes()
                ? "it holds times such as "
                : "a guess, since it rises like an epoch from ")
            + parts.stream()
                .map(part -> ValueText.shown(part.examples.get(0)))
                .collect(joining(" ")));
    if (field.values < rows && mayLackIt) {
      suggestion.set(
          Options.TIME_MISSING,
          "kafka",
          "it is missing in " + Terminal.count(rows - field.values, "row"));
    }
    FieldProfile whole = clock == null ? field : joined(field, clock);
    if (!asRowTime(whole, pattern)
        .equals(FieldTimes.of(whole, converter(pattern, ZoneOffset.ofHours(1))::ofRow))) {
      suggestion.explain(
          Options.TIME_ZONE,
          "the times have no zone and are read as UTC. Set this option if they are local");
    }
    if (time.haveNanos()) {
      declareNanos(field);
    }
    limitAhead(time);
    nameAlternatives(field);
    return parts;
  }

  private void doubtUnreadTime(int rows) {
    fields.stream()
        .filter(field -> field.values * 2L >= rows && field.values > 0)
        .filter(field -> asRowTime(field, pattern).hasPlainName() || ambiguous.contains(field))
        .filter(
            field ->
                field.examples.stream()
                    .anyMatch(value -> ValueText.of(value).matches("(?s).*\\d.*")))
        .findFirst()
        .ifPresent(
            field ->
                suggestion.doubt(
                    ("The rows would have Kafka's timestamp, though %s looks like their time. Its"
                         + " values, such as %s, need timestamp.string.format, timestamp.units or"
                         + " value.jq. Then name it in timestamp.field.name, and remove"
                         + " timestamp.kafka.native.")
                        .formatted(
                            Text.quote(field.path), ValueText.shown(field.examples.get(0)))));
  }

  /** The same, for a known message, which has its time in this field. */
  List<FieldProfile> useAsRowTime(String path) {
    suggestion.set(Options.TIME_FIELD, path, "it is the time of each such message");
    List<FieldProfile> found = fields.stream().filter(field -> field.path.equals(path)).toList();
    found.forEach(field -> limitAhead(asRowTime(field, null)));
    return found;
  }

  private void limitAhead(FieldTimes time) {
    if (time.times().stream().noneMatch(Instant.now()::isBefore)) {
      suggestion.set(
          Options.TIME_MAX_AHEAD,
          "1d",
          "no time of the sample is ahead, so one that is comes from a broken clock");
    }
  }

  private void nameAlternatives(FieldProfile chosen) {
    List<String> others =
        fields.stream()
            .filter(field -> !field.equals(chosen) && field.values * 2 >= chosen.values)
            .map(field -> asRowTime(field, pattern))
            .filter(time -> time.areTimes() && time.canBeRowTime())
            .map(time -> time.field().path)
            .toList();
    if (!others.isEmpty()) {
      suggestion.explain(
          Options.TIME_FIELD,
          "check the choice, since it could also be "
              + Text.oneLine(String.join(" or ", others), 200));
    }
  }

  /** False if the field is no time. */
  boolean adviseColumn(FieldProfile field) {
    FieldTimes time = FieldTimes.of(field, converter(pattern, ZoneOffset.UTC)::ofColumn);
    if (time.areTimes() && time.haveNanos()) {
      declareNanos(field);
    } else if (time.areTimes()) {
      suggestion.list(Options.TIME_COLUMNS, field.column(), "its values are times");
    }
    return time.areTimes();
  }

  private void declareNanos(FieldProfile field) {
    suggestion.list(
        Options.COLUMNS, Names.sql(field.column()) + " TIMESTAMP_NS", "its times have nanoseconds");
  }

  private Optional<FieldTimes> best(int rows, Predicate<FieldTimes> isTime) {
    return fields.stream()
        .filter(field -> field.values * 2L >= rows)
        .map(field -> asRowTime(field, pattern))
        .filter(isTime.and(FieldTimes::canBeRowTime))
        .min(
            Comparator.comparing((FieldTimes time) -> time.field().values * 10L < rows * 9L)
                .thenComparingInt(FieldTimes::nameRank)
                .thenComparing(FieldTimes::areDates)
                .thenComparing(time -> !time.advance())
                .thenComparingInt(time -> -time.field().values)
                .thenComparingInt(time -> -time.times().size()));
  }

  private Optional<FieldTimes> inCompactDigits(int rows) {
    for (FieldProfile field : fields) {
      for (String candidate : COMPACT) {
        if (pattern == null
            && field.longest == candidate.length()
            && asRowTime(field, candidate).areTimes()) {
          use(candidate, "it fits the digits of " + field.path);
        }
      }
    }
    return best(rows, FieldTimes::areTimes);
  }

  /** The field that completes a date, if there is one. The pattern grows to cover both. */
  private @Nullable FieldProfile timeOfDay(FieldProfile date) {
    for (FieldProfile clock : fields) {
      if (clock.words().endsWith("_time_") && clock.rows.equals(date.rows)) {
        FieldProfile both = joined(date, clock);
        if (fits(both, null)) {
          return clock;
        }
        String longer = pattern == null ? null : withClock(pattern, both).orElse(null);
        if (longer != null) {
          use(longer, "it fits " + date.path + " and " + clock.path + " together");
          return clock;
        }
      }
    }
    return null;
  }

  private static FieldProfile joined(FieldProfile date, FieldProfile clock) {
    FieldProfile both = new FieldProfile(date.path, date.name);
    String day = ValueText.of(date.examples.get(0));
    clock.examples.forEach(time -> both.add(Value.ofText(day + " " + ValueText.of(time), null)));
    return both;
  }

  /** Day and month can be told apart only if some day is past the twelfth. */
  private void findDayAndMonth(FieldProfile field) {
    Matcher date =
        LOCAL_DATE.matcher(field.examples.isEmpty() ? "" : ValueText.of(field.examples.get(0)));
    if (pattern != null || !date.lookingAt()) {
      return;
    }
    List<String> fitting = new ArrayList<>();
    for (String order : List.of("d/M/yyyy", "M/d/yyyy")) {
      withClock(order.replace("/", date.group(1)), field).ifPresent(fitting::add);
    }
    if (fitting.size() == 1) {
      use(fitting.get(0), "it is the one pattern that fits every value of " + field.path);
    } else if (!fitting.isEmpty()) {
      ambiguous.add(field);
      suggestion.explain(
          field.path,
          "it stays text, since "
              + String.join(" and ", fitting)
              + " both fit. Set timestamp.string.format to the right one");
    }
  }

  private void findPlainPattern(FieldProfile field) {
    if (pattern == null
        && field.values > 0
        && ValueText.of(field.examples.get(0))
            .matches("\\d{4}[/.]\\d.*|\\d\\d?[ /-][A-Za-z]{3}.*|[A-Za-z]{3,9} \\d.*")
        && !fits(field, null)) {
      PLAIN_DATES.stream()
          .flatMap(date -> withClock(date, field).stream())
          .findFirst()
          .ifPresent(found -> use(found, "it fits every value of " + field.path));
    }
  }

  private static Optional<String> withClock(String date, FieldProfile field) {
    return CLOCKS.stream()
        .map(clock -> date + clock)
        .filter(whole -> fits(field, whole))
        .findFirst();
  }

  private void use(String newPattern, String reason) {
    pattern = newPattern;
    suggestion.set(Options.TIME_FORMAT, newPattern, reason);
  }

  private static boolean fits(FieldProfile field, @Nullable String pattern) {
    return field.values > 0 && asRowTime(field, pattern).times().size() == field.examples.size();
  }

  private static FieldTimes asRowTime(FieldProfile field, @Nullable String pattern) {
    return FieldTimes.of(field, converter(pattern, ZoneOffset.UTC)::ofRow);
  }

  private static TimestampConverter converter(@Nullable String pattern, ZoneId zone) {
    return new TimestampConverter(
        TimeConfig.reading(pattern == null ? null : new TimePattern(pattern), zone));
  }
}
