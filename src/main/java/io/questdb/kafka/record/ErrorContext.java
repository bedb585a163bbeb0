package io.questdb.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.worker.DeadLetterTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The headers that the task and Connect add to a dead letter. A record that was dead-lettered again
 * has one set after another.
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
        boolean hasTime = i > 0 && headers.get(i - 1).getKey().equals(DeadLetterTime.HEADER);
        sets.add(new ErrorContext(hasTime ? i - 1 : i, new HashMap<>()));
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

  /**
   * The timestamp of the rejected record. A letter without the header still has that as its own.
   */
  public long timestamp(ConsumerRecord<?, ?> letter) {
    return headers(letter).stream()
        .skip(start)
        .filter(
            header ->
                header.getKey().equals(DeadLetterTime.HEADER)
                    && header.getValue().matches("-?\\d{1,18}"))
        .mapToLong(header -> Long.parseLong(header.getValue()))
        .findFirst()
        .orElse(letter.timestamp());
  }

  /** The set from the last rejection, with no values if Connect wrote none. */
  public static ErrorContext last(ConsumerRecord<?, ?> letter) {
    List<ErrorContext> sets = all(headers(letter));
    return sets.isEmpty() ? new ErrorContext(0, Map.of()) : sets.get(sets.size() - 1);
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
