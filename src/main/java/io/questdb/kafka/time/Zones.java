package io.questdb.kafka.time;

import io.questdb.kafka.text.Text;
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
import org.jspecify.annotations.Nullable;

/** Local times and zone abbreviations, where they stand for exactly one instant. */
final class Zones {
  /** RFC 822 defines these, whatever else they mean elsewhere. */
  private static final Map<String, Integer> RFC_822 =
      Map.of(
          "EST", -5, "EDT", -4, "CST", -6, "CDT", -5, "MST", -7, "MDT", -6, "PST", -8, "PDT", -7);

  private static final Set<String> UTC = Set.of("Z", "UT", "UTC", "GMT");

  /** By year, the offsets that each abbreviation had in any zone. */
  private static final Map<Integer, Map<String, Set<ZoneOffset>>> MEANINGS =
      new ConcurrentHashMap<>();

  private Zones() {}

  /** Around a change of the clocks, a local time stands for no instant or for two. */
  static Instant resolve(LocalDateTime local, ZoneId zone) {
    if (zone instanceof ZoneOffset offset) {
      return local.toInstant(offset);
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      throw new InvalidTimeException(
          "the clocks of "
              + zone
              + (offsets.isEmpty() ? " skip that time" : " show that time twice")
              + ". Send an offset, or set timestamp.zone to a fixed one");
    }
    return local.toInstant(offsets.get(0));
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
  static ZoneOffset abbreviation(String text, LocalDateTime local, ZoneId home) {
    String name = text.toUpperCase(Locale.ROOT);
    if (UTC.contains(name)) {
      return ZoneOffset.UTC;
    }
    int year = Math.max(1970, Math.min(local.getYear(), 2040));
    Set<ZoneOffset> offsets = meanings(home, year).get(name);
    if (offsets == null && RFC_822.containsKey(name)) {
      return ZoneOffset.ofHours(RFC_822.get(name));
    } else if (offsets == null) {
      offsets =
          MEANINGS.computeIfAbsent(year, Zones::meaningsEverywhere).getOrDefault(name, Set.of());
    }
    if (offsets.isEmpty() && ZoneId.getAvailableZoneIds().contains(text)) {
      return ZoneId.of(text).getRules().getOffset(local);
    } else if (offsets.size() != 1) {
      throw new InvalidTimeException(
          "the zone abbreviation "
              + Text.quote(text)
              + (offsets.isEmpty() ? " is unknown" : " has several meanings")
              + ". Send an offset, or set timestamp.zone to a zone that uses it");
    }
    return offsets.iterator().next();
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
