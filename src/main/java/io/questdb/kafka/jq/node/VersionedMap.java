package io.questdb.kafka.jq.node;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.value.ParseLimits;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map in the order of its keys' arrival, with the costs of a {@link VersionedList}.
 */
final class VersionedMap extends AbstractMap<String, JsonNode> {
  private final JqMeter meter;

  /** Later versions append to these, so this one uses only as many keys as it has values. */
  private final List<String> keys;

  private final Map<String, Integer> places;
  private final VersionedList<JsonNode> values;

  private VersionedMap(
      List<String> keys,
      Map<String, Integer> places,
      VersionedList<JsonNode> values,
      JqMeter meter) {
    this.keys = keys;
    this.places = places;
    this.values = values;
    this.meter = meter;
  }

  static VersionedMap copyOf(Collection<Map.Entry<String, JsonNode>> entries, JqMeter meter) {
    meter.make((long) entries.size() * ParseLimits.BYTES_PER_VALUE);
    List<String> keys = new ArrayList<>(entries.size() + 2);
    Map<String, Integer> places = new HashMap<>();
    List<JsonNode> values = new ArrayList<>(entries.size());
    for (Map.Entry<String, JsonNode> entry : entries) {
      places.put(entry.getKey(), keys.size());
      keys.add(entry.getKey());
      values.add(entry.getValue());
    }
    return new VersionedMap(keys, places, new VersionedList<>(values, meter), meter);
  }

  VersionedMap with(String key, JsonNode value) {
    JsonNode old = get(key);
    if (old != null) {
      return new VersionedMap(
          keys,
          places,
          values.with(Objects.requireNonNull(places.get(key)), value, Weighed.of(old)),
          meter);
    } else if (keys.size() > size()) {
      return copyOf(entrySet(), meter).with(key, value);
    }
    places.put(key, keys.size());
    keys.add(key);
    return new VersionedMap(keys, places, values.with(size(), value, 0), meter);
  }

  @Override
  public @Nullable JsonNode get(Object key) {
    Integer place = places.get(key);
    return place == null || place >= size() ? null : values.get(place);
  }

  @Override
  public int size() {
    return values.size();
  }

  @Override
  public Set<Map.Entry<String, JsonNode>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return values.size();
      }

      @Override
      public Iterator<Map.Entry<String, JsonNode>> iterator() {
        return IntStream.range(0, values.size())
            .mapToObj(i -> Map.entry(keys.get(i), values.get(i)))
            .iterator();
      }
    };
  }
}
