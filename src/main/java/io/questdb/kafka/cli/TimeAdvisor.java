package io.questdb.kafka.cli;

import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.TimeConfig;
import io.questdb.kafka.mapping.TimestampConverter;
import io.questdb.kafka.message.Value;
import io.questdb.kafka.message.ValueText;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.time.InvalidTimeException;
import io.questdb.kafka.time.TimePattern;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the fields that are times, and picks the row's time among them. */
final class TimeAdvisor {
  private static final Pattern TIME_NAME =
      Pattern.compile(
          ".*_(ts|t|time|timestamp|date|datetime|at|epoch|when|created|updated|tst|dt)_.*");
  private static final List<String> BEST_NAMES =
      List.of(
          "_(ts|timestamp|time|t|datetime)_",
          "_*(event|measured|recorded|observed|trade)?_(ts|time|timestamp|at)_.*",
          ".*_(ts|time|timestamp)_.*",
          ".*");
  private static final List<String> CLOCKS =
      List.of(" H:mm:ss", " H:mm", " H:mm:ss.U+", " h:mm:ss a", " h:mm a", "");
  private static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("2100-01-01T00:00:00Z");

  private final Suggestion suggestion;
  private @Nullable TimePattern pattern;

  TimeAdvisor(Suggestion suggestion) {
    this.suggestion = suggestion;
  }

  /** Returns the fields that it has dealt with. Lines of line protocol have their own time. */
  Set<FieldProfile> advise(Collection<FieldProfile> fields, long rows, boolean hasOwnTime) {
    fields.stream().filter(field -> times(field).isEmpty()).forEach(this::findPattern);
    List<FieldProfile> times =
        fields.stream()
            .filter(field -> !times(field).isEmpty())
            .sorted(
                Comparator.comparing((FieldProfile field) -> field.values * 10L < rows * 9)
                    .thenComparingInt(TimeAdvisor::rank)
                    .thenComparingInt(field -> -field.values))
            .toList();
    for (FieldProfile field : times) {
      boolean nanos =
          times(field).stream().anyMatch(time -> time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0);
      if (field.equals(times.get(0)) && !hasOwnTime && field.values * 2L >= rows) {
        adviseRowTime(field, rows);
      } else if (!nanos) {
        suggestion.list(Options.TIME_COLUMNS, field.column(), "its values are times too");
      }
      if (nanos) {
        suggestion.list(
            Options.COLUMNS,
            Names.sql(field.column()) + " TIMESTAMP_NS",
            "its times have nanoseconds");
      }
    }
    if (!hasOwnTime && !suggestion.options.containsKey(Options.TIME_FIELD)) {
      suggestion.set(Options.TIME_FROM_KAFKA, "true", "no field holds a time in most messages");
    }
    return Set.copyOf(times);
  }

  private void adviseRowTime(FieldProfile field, long rows) {
    String example = ValueText.shown(field.examples.get(0));
    suggestion.set(
        Options.TIME_FIELD,
        field.path.contains(",") ? field.column() : field.path,
        "it holds times such as " + example);
    if (field.values < rows) {
      suggestion.set(
          Options.TIME_MISSING,
          "kafka",
          "it is missing in " + Terminal.count(rows - field.values, "row"));
    }
    if (!converter(ZoneOffset.ofHours(1))
        .ofRow(field.examples.get(0))
        .equals(times(field).get(0))) {
      suggestion.explain(
          Options.TIME_ZONE,
          "the times have no zone and are read as UTC. Set this option if they are local");
    }
  }

  /** Day and month can be told apart only if some day is past the twelfth. */
  private void findPattern(FieldProfile field) {
    String example = field.examples.isEmpty() ? "" : ValueText.of(field.examples.get(0));
    Matcher date = Pattern.compile("\\d\\d?([./-])\\d\\d?\\1\\d{4}\\b").matcher(example);
    if (pattern != null || !date.lookingAt()) {
      return;
    }
    List<String> fitting = new ArrayList<>();
    for (String order : List.of("d/M/yyyy", "M/d/yyyy")) {
      CLOCKS.stream()
          .map(clock -> order.replace("/", date.group(1)) + clock)
          .filter(candidate -> fits(candidate, field))
          .findFirst()
          .ifPresent(fitting::add);
    }
    pattern = fitting.size() == 1 ? new TimePattern(fitting.get(0)) : null;
    if (fitting.size() == 1) {
      suggestion.set(
          Options.TIME_FORMAT,
          fitting.get(0),
          "it is the one pattern that fits every value of " + field.path);
    } else if (!fitting.isEmpty()) {
      suggestion.explain(
          field.path,
          "it stays text, since "
              + String.join(" and ", fitting)
              + " both fit. Set timestamp.string.format to the right one");
    }
  }

  private boolean fits(String candidate, FieldProfile field) {
    pattern = new TimePattern(candidate);
    return times(field).size() == field.examples.size();
  }

  /** The field's values as times, or none unless nearly all are. A number needs a telling name. */
  private List<Instant> times(FieldProfile field) {
    if (field.numbers > 0
        && field.schemaTyped == 0
        && !TIME_NAME.matcher(field.words()).matches()) {
      return List.of();
    }
    TimestampConverter converter = converter(ZoneOffset.UTC);
    List<Instant> times = new ArrayList<>();
    int misses = 0;
    for (Value value : field.examples) {
      try {
        Instant time = converter.ofRow(value);
        boolean epoch = field.numbers > 0 && value.kind != Value.Kind.TIME;
        if (epoch
            && (time.isBefore(EARLIEST)
                || time.isAfter(LATEST)
                || !TIME_NAME.matcher(field.words()).matches())) {
          throw new InvalidTimeException("it is an ordinary number");
        }
        times.add(time);
      } catch (InvalidTimeException e) {
        if (times.isEmpty() || ++misses * 10 > field.examples.size()) {
          return List.of();
        }
      }
    }
    return times;
  }

  private TimestampConverter converter(ZoneId zone) {
    return new TimestampConverter(TimeConfig.reading(pattern, zone));
  }

  private static int rank(FieldProfile field) {
    return IntStream.range(0, BEST_NAMES.size())
        .filter(i -> field.words().matches(BEST_NAMES.get(i)))
        .findFirst()
        .orElseThrow();
  }
}
