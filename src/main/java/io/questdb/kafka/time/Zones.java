package io.questdb.kafka.time;

import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Local times and zone abbreviations, where they stand for exactly one instant. */
public final class Zones {
  /** What a local time means that the clocks show twice. */
  public enum Ambiguous {
    REJECT,
    EARLIER,
    LATER,
    KAFKA
  }

  /** RFC 822 defines these. Its CST is left out, since that is China's zone just as often. */
  private static final Map<String, Integer> RFC_822 =
      Map.of("EST", -5, "EDT", -4, "CDT", -5, "MST", -7, "MDT", -6, "PST", -8, "PDT", -7);

  private static final Pattern CST_IN_RFC_1123 =
      Pattern.compile(
          "(?i)((?:[a-z]{3}, )?\\d\\d? [a-z]{3} (\\d{4}) \\d\\d:\\d\\d(?::\\d\\d)? )CST");

  /** The two instants of a repeated time are an hour apart, so a later record says nothing. */
  private static final Duration LONGEST_UPLOAD = Duration.ofMinutes(30);

  private static final Set<String> UTC = Set.of("Z", "UT", "UTC", "GMT");

  /** By year, the offsets that each abbreviation had in any zone. */
  private static final Map<Integer, Map<String, Set<ZoneOffset>>> MEANINGS =
      new ConcurrentHashMap<>();

  /** The zone of times that carry none. */
  final ZoneId home;

  private final Ambiguous ambiguous;

  private @Nullable Long recordMillis;

  public Zones(ZoneId home, Ambiguous ambiguous) {
    this.home = home;
    this.ambiguous = ambiguous;
  }

  /** For times that belong to no record. */
  public Zones(ZoneId home) {
    this(home, Ambiguous.REJECT);
  }

  /** Kafka's timestamp of the record in hand, which settles what its times leave open. */
  public void startRecord(@Nullable Long millis) {
    recordMillis = millis;
  }

  Instant recordTime(String need) {
    if (recordMillis == null) {
      throw new InvalidTimeException(need + ", and the record has no timestamp to go by");
    }
    return Instant.ofEpochMilli(recordMillis);
  }

  /** For an abbreviation, a region, or an offset such as UTC+9. */
  ZoneId named(String text, LocalDateTime local) {
    if (text.matches("(?i)(UTC?|GMT)? ?[+-]\\d.*")) {
      return offset(text.replaceFirst("^[A-Za-z ]*", ""));
    }
    return ZoneId.getAvailableZoneIds().contains(text) && !text.matches("[A-Z]+")
        ? ZoneId.of(text)
        : abbreviation(text, local);
  }

  static ZoneOffset offset(String text) {
    return ZoneOffset.of(text.replaceFirst("^([+-])(\\d:)", "$10$2"));
  }

  /** Whether the text names a zone at all, and is not a word such as PM that changes the time. */
  static boolean isName(String text, int year) {
    String name = text.toUpperCase(Locale.ROOT);
    return UTC.contains(name)
        || RFC_822.containsKey(name)
        || ZoneId.getAvailableZoneIds().contains(text)
        || MEANINGS.computeIfAbsent(known(year), Zones::meaningsEverywhere).containsKey(name);
  }

  /** Around a change of the clocks, a local time stands for no instant or for two. */
  Instant resolve(LocalDateTime local, ZoneId zone) {
    if (zone instanceof ZoneOffset offset) {
      return local.toInstant(offset);
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.isEmpty()) {
      throw new InvalidTimeException(
          "the clocks of "
              + zone
              + " skip that time. Check the producer's clock and timestamp.zone");
    }
    Instant earlier = local.toInstant(offsets.get(0));
    if (offsets.size() == 1) {
      return earlier;
    }
    Instant later = local.toInstant(offsets.get(1));
    String twice = "the clocks of " + zone + " show that time twice";
    return switch (ambiguous) {
      case EARLIER -> earlier;
      case LATER -> later;
      case KAFKA -> nearRecord(earlier, later, twice);
      case REJECT ->
          throw new InvalidTimeException(
              twice
                  + ". If records reach Kafka within half an hour, set timestamp.ambiguous=kafka"
                  + " and replay, which leaves stored rows as they are. With earlier or later, both"
                  + " hours get the same times, and their rows replace each other under a natural"
                  + " key");
    };
  }

  private Instant nearRecord(Instant earlier, Instant later, String twice) {
    Instant sent = recordTime(twice);
    Instant nearer =
        sent.isAfter(earlier.plus(Duration.between(earlier, later).dividedBy(2))) ? later : earlier;
    if (Duration.between(nearer, sent).abs().compareTo(LONGEST_UPLOAD) > 0) {
      throw new InvalidTimeException(
          twice
              + ", and Kafka's timestamp, "
              + sent
              + ", is not within half an hour of either, as timestamp.ambiguous=kafka needs. Send"
              + " an offset");
    }
    return nearer;
  }

  /** In RFC 1123, CST has one meaning, which gives way only to the home zone's. */
  String withCstAsOffset(String text) {
    Matcher date =
        text.regionMatches(true, text.length() - 3, "CST", 0, 3)
            ? CST_IN_RFC_1123.matcher(text)
            : null;
    return date != null
            && date.matches()
            && !meanings(home, known(Integer.parseInt(date.group(2)))).containsKey("CST")
        ? date.group(1) + "-0600"
        : text;
  }

  /** The rest of the text as Z, UTC, GMT, +hh, +hhmm or +hh:mm. Null for anything else. */
  static @Nullable ZoneOffset plainOffset(String text, int at) {
    int length = text.length() - at;
    char sign = text.charAt(at);
    if (length == 1 ? sign == 'Z' : length == 3 && (text.endsWith("UTC") || text.endsWith("GMT"))) {
      return ZoneOffset.UTC;
    }
    boolean shaped = length == 3 || length == 5 || (length == 6 && text.charAt(at + 3) == ':');
    if (!shaped || (sign != '+' && sign != '-')) {
      return null;
    }
    int hours = Digits.read(text, at + 1, at + 3);
    int minutes = length == 3 ? 0 : Digits.read(text, text.length() - 2, text.length());
    return hours < 0 || hours > 17 || minutes < 0 || minutes > 59
        ? null
        : ZoneOffset.ofTotalSeconds((hours * 3600 + minutes * 60) * (sign == '-' ? -1 : 1));
  }

  /** An abbreviation means its own offset all year. Of several meanings, the home zone's wins. */
  ZoneId abbreviation(String text, LocalDateTime local) {
    String name = text.toUpperCase(Locale.ROOT);
    if (UTC.contains(name)) {
      return ZoneOffset.UTC;
    }
    int year = known(local.getYear());
    Set<ZoneOffset> offsets = meanings(home, year).get(name);
    if (offsets == null && RFC_822.containsKey(name)) {
      return ZoneOffset.ofHours(RFC_822.get(name));
    } else if (offsets == null) {
      offsets =
          MEANINGS.computeIfAbsent(year, Zones::meaningsEverywhere).getOrDefault(name, Set.of());
    }
    if (offsets.isEmpty() && ZoneId.getAvailableZoneIds().contains(text)) {
      return ZoneId.of(text);
    } else if (offsets.size() != 1) {
      throw new InvalidTimeException(
          "the zone or abbreviation "
              + Text.quote(text)
              + (offsets.isEmpty() ? " is unknown" : " has several meanings")
              + ". Send an offset, or set timestamp.zone to a zone that uses it");
    }
    return offsets.iterator().next();
  }

  /** The nearest year whose abbreviations are looked up. */
  private static int known(int year) {
    return Math.max(1970, Math.min(year, 2040));
  }

  private static Map<String, Set<ZoneOffset>> meaningsEverywhere(int year) {
    Map<String, Set<ZoneOffset>> all = new HashMap<>();
    for (String id : ZoneId.getAvailableZoneIds()) {
      meanings(ZoneId.of(id), year)
          .forEach(
              (name, offsets) -> all.computeIfAbsent(name, n -> new HashSet<>()).addAll(offsets));
    }
    return all;
  }

  /** The zone's abbreviations in winter and in summer. */
  private static Map<String, Set<ZoneOffset>> meanings(ZoneId zone, int year) {
    if (zone instanceof ZoneOffset) {
      return Map.of();
    }
    Map<String, Set<ZoneOffset>> meanings = new HashMap<>();
    for (int month : new int[] {1, 7}) {
      ZonedDateTime time = LocalDate.of(year, month, 15).atStartOfDay(zone);
      boolean summer = zone.getRules().isDaylightSavings(time.toInstant());
      String name = TimeZone.getTimeZone(zone).getDisplayName(summer, TimeZone.SHORT, Locale.US);
      meanings
          .computeIfAbsent(name.toUpperCase(Locale.ROOT), n -> new HashSet<>())
          .add(time.getOffset());
    }
    return meanings;
  }
}
