package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.time.InvalidTimeException;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A field's distinct values as times, in the order of the sample, and what they show.
 *
 * @param areNumbers whether they are written as bare digits, which could be anything else too
 */
record FieldTimes(FieldProfile field, List<Instant> times, boolean areNumbers) {
  private static final Pattern TIME_NAME =
      Pattern.compile(
          ".*_(ts|t|time|timestamp|date|datetime|at|epoch|when|created|updated|tst|dt)_.*");
  private static final Pattern ELAPSED_NAME =
      Pattern.compile(".*_(uptime|up|cpu|response|elapsed|duration|latency|idle|total|size)_.*");
  private static final Pattern OTHER_TIME_NAME =
      Pattern.compile(".*_(birth\\w*|born|dob|expir\\w*|exp|due|deadline|until|next)_.*");
  private static final List<String> BEST_NAMES =
      List.of(
          "_(ts|timestamp|time|t|datetime)_",
          "_*(event|measured|recorded|observed|trade)?_(ts|time|timestamp|at)_.*",
          ".*_(ts|time|timestamp)_.*",
          ".*");
  private static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("2100-01-01T00:00:00Z");
  private static final Instant RECENT = Instant.parse("2020-01-01T00:00:00Z");

  /** It has no times unless nine values in ten are. */
  static FieldTimes of(FieldProfile field, Function<Value, Instant> reader) {
    List<Instant> times = new ArrayList<>();
    boolean numbers = false;
    int misses = 0;
    for (Value value : field.examples) {
      boolean number = TimestampConverter.isNumeric(ValueText.of(value).strip());
      try {
        Instant time = reader.apply(value);
        if (number && (time.isBefore(EARLIEST) || time.isAfter(LATEST))) {
          throw new InvalidTimeException("it is an ordinary number");
        }
        times.add(time);
        numbers |= number;
      } catch (InvalidTimeException e) {
        if (++misses * 10 > field.examples.size()) {
          return new FieldTimes(field, List.of(), false);
        }
      }
    }
    return new FieldTimes(field, times, numbers);
  }

  static boolean isTimeName(String name) {
    String words = FieldProfile.words(name);
    return TIME_NAME.matcher(words).matches() && !ELAPSED_NAME.matcher(words).matches();
  }

  /** Whether the name says that it is the message's time, and nothing else. */
  boolean hasPlainName() {
    return nameRank() < 2 || field.words().matches("_(date|dates|times|timestamps)_");
  }

  /** Numbers need a telling name. */
  boolean areTimes() {
    return !times.isEmpty() && (!areNumbers || isTimeName(field.path));
  }

  /** Whether numbers behave like a producer's clock, whatever their name. */
  boolean runLikeAClock() {
    Instant tomorrow = Instant.now().plus(Duration.ofDays(1));
    return advance()
        && !TypeAdvisor.isIdOrCounter(field)
        && !is(ELAPSED_NAME)
        && times.stream().allMatch(time -> time.isAfter(RECENT) && time.isBefore(tomorrow));
  }

  /** A date of birth or of expiry is a time, but not that of the message. */
  boolean canBeRowTime() {
    return !is(OTHER_TIME_NAME)
        && times.stream().filter(time -> time.isBefore(Instant.EPOCH)).count() * 10 <= times.size();
  }

  /** Lower is better. */
  int nameRank() {
    return IntStream.range(0, BEST_NAMES.size())
        .filter(i -> field.words().matches(BEST_NAMES.get(i)))
        .findFirst()
        .orElseThrow();
  }

  /** Whether four steps in five go forward, as the times of a topic's messages do. */
  boolean advance() {
    long forward =
        IntStream.range(1, times.size())
            .filter(i -> times.get(i).isAfter(times.get(i - 1)))
            .count();
    return forward > 0 && forward * 5 >= (times.size() - 1) * 4L;
  }

  boolean areDates() {
    return times.stream().allMatch(time -> time.truncatedTo(ChronoUnit.DAYS).equals(time));
  }

  boolean haveNanos() {
    return times.stream().anyMatch(time -> time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0);
  }

  private boolean is(Pattern name) {
    return name.matcher(field.words()).matches();
  }
}
