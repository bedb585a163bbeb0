package io.questdb.kafka.config;

import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.Durations;
import io.questdb.kafka.time.EpochUnit;
import io.questdb.kafka.time.TimePattern;
import io.questdb.kafka.time.TimestampParser;
import io.questdb.kafka.time.Zones;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a row's time comes from, and how times are read.
 *
 * @param fields the fields that make up the row's time, as the user spelt them
 * @param column the time column of a new table
 * @param doubtsEarlyEpochs whether a guessed unit that gives a time before 1980 is an error
 */
public record TimeConfig(
    Source source,
    List<String> fields,
    String column,
    Missing missing,
    EpochUnit unit,
    boolean doubtsEarlyEpochs,
    @Nullable TimePattern pattern,
    ZoneId zone,
    Zones.Ambiguous ambiguous,
    @Nullable Duration maxAhead,
    Instant min) {
  /** Where the row's time comes from. */
  public enum Source {
    FIELDS,
    KAFKA,
    ARRIVAL,
    /** The time that ends a line of line protocol, else Kafka. */
    LINE,
    /** The field named like the table's time column, else Kafka. */
    TABLE
  }

  /** What happens to a record without its time field. */
  public enum Missing {
    REJECT,
    KAFKA,
    /** Only where the field is absent. A null is rejected. */
    ARRIVAL
  }

  /** For reading single times, outside any table. */
  public static TimeConfig reading(@Nullable TimePattern pattern, ZoneId zone) {
    return new TimeConfig(
        Source.TABLE,
        List.of(),
        "timestamp",
        Missing.REJECT,
        EpochUnit.AUTO,
        true,
        pattern,
        zone,
        Zones.Ambiguous.REJECT,
        null,
        Instant.MIN);
  }

  static TimeConfig read(Settings settings, boolean namesColumn, boolean hasKeys) {
    boolean vendor = settings.defaults() == Defaults.VENDOR;
    List<String> fields = settings.list(Options.TIME_FIELD);
    boolean kafka = settings.flag(Options.TIME_FROM_KAFKA);
    if (kafka && !fields.isEmpty()) {
      settings.refuse(
          Options.TIME_FROM_KAFKA,
          "a row has one time, and timestamp.field.name is set too. To fall back on Kafka's, use"
              + " timestamp.missing=kafka");
    }
    boolean lines = ValueFormat.of(settings).hasMeasurements;
    Source source = lines ? Source.LINE : Source.TABLE;
    if (!fields.isEmpty() && !(lines && fields.equals(List.of("timestamp")))) {
      source = Source.FIELDS;
    } else if ((vendor || settings.isSet(Options.TIME_FROM_KAFKA)) && (kafka || !lines)) {
      source = kafka ? Source.KAFKA : Source.ARRIVAL;
    }
    ZoneId zone = settings.parsed(Options.TIME_ZONE, TimeConfig::zone).orElse(ZoneOffset.UTC);
    return new TimeConfig(
        source,
        fields,
        fields.size() == 1 && namesColumn ? Names.column(fields.get(0)) : "timestamp",
        // A row with its time of arrival would get past the keys on each replay.
        settings.isLeftToVendor(Options.TIME_MISSING) && !hasKeys
            ? Missing.ARRIVAL
            : settings.choice(Options.TIME_MISSING, Missing.class),
        settings.choice(Options.TIME_UNITS, EpochUnit.class),
        !vendor,
        settings.parsed(Options.TIME_FORMAT, TimePattern::new).orElse(null),
        zone,
        settings.choice(Options.TIME_AMBIGUOUS, Zones.Ambiguous.class),
        settings.parsed(Options.TIME_MAX_AHEAD, Durations::parse).orElse(null),
        settings
            .parsed(Options.TIME_MIN, text -> TimestampParser.argument(text, zone))
            .orElse(Instant.MIN));
  }

  private static ZoneId zone(String name) {
    String id =
        ZoneId.getAvailableZoneIds().stream().filter(name::equalsIgnoreCase).findAny().orElse(name);
    try {
      return ZoneId.of(id);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          Text.quote(name) + " is not a zone such as UTC, Europe/Paris or +03:00", e);
    }
  }
}
