package io.questdb.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The headers that Connect adds to a dead letter. A record that was dead-lettered again has one set
 * after another.
 *
 * @param start the place of the set's first header among all of the record's
 * @param values by the header's name after its prefix
 */
public record ErrorContext(int start, Map<String, String> values) {

  private static final String PREFIX = "__connect.errors.";

  public static List<ErrorContext> all(List<Map.Entry<String, String>> headers) {
    List<ErrorContext> sets = new ArrayList<>();
    for (int i = 0; i < headers.size(); i++) {
      String name = headers.get(i).getKey();
      if (name.equals(PREFIX + "topic")) {
        sets.add(new ErrorContext(i, new HashMap<>()));
      }
      if (name.startsWith(PREFIX) && !sets.isEmpty()) {
        sets.get(sets.size() - 1)
            .values
            .put(name.substring(PREFIX.length()), headers.get(i).getValue());
      }
    }
    return sets;
  }

  /** The set from the first time that this connector rejected the record. */
  public static Optional<ErrorContext> of(
      String connector, List<Map.Entry<String, String>> headers) {
    return all(headers).stream()
        .filter(set -> set.get("connector.name").equals(connector))
        .findFirst();
  }

  /** Empty if the header is absent. */
  public String get(String name) {
    return values.getOrDefault(name, "");
  }

  public Origin origin() {
    return new Origin(
        get("topic"), Integer.parseInt(get("partition")), Long.parseLong(get("offset")));
  }

  public static List<Map.Entry<String, String>> headers(ConsumerRecord<?, ?> letter) {
    return StreamSupport.stream(letter.headers().spliterator(), false)
        .map(
            header ->
                Map.entry(
                    header.key(), header.value() == null ? "" : new String(header.value(), UTF_8)))
        .toList();
  }
}
