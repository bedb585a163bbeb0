package io.questdb.kafka.cli.remedy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A topic, a table and a connector, as plain lists. It shares no code with the commands. */
final class Model {
  static final String NAME = "readings";
  static final long START = 1_767_225_600_000L;

  enum Keys {
    NATURAL,
    OFFSETS,
    NONE,
    NONE_WITH_OFFSETS
  }

  /** A message is known by its serial number, which is also its value of v. */
  record Message(
      int serial,
      int partition,
      int offset,
      long timestamp,
      long time,
      long id,
      boolean isAborted,
      boolean isBad) {
    String json() {
      return "{\"ts\":%d,\"id\":%d,\"serial\":%d,\"v\":%d%s}"
          .formatted(time, id, serial, serial, isBad ? ",\"w\":\"off\"" : "");
    }

    boolean isOlderThan(Message other) {
      return partition == other.partition
          ? offset < other.offset
          : other.timestamp - timestamp > 60_000;
    }
  }

  final Keys keys;
  final List<Message> messages = new ArrayList<>();
  final List<List<Message>> log = List.of(new ArrayList<>(), new ArrayList<>());
  final List<Message> deadLetters = new ArrayList<>();
  final int[] oldest = new int[2];
  final int[] read = new int[2];
  final int[] committed = new int[2];

  /** Rows are never changed in place, so a copy of the list is a backup. */
  List<Map<String, Object>> rows = new ArrayList<>();

  boolean hasNoteColumn;
  boolean toleratesBadValues;
  long now = START;

  Model(Keys keys) {
    this.keys = keys;
  }

  boolean hasDedup() {
    return keys == Keys.NATURAL || keys == Keys.OFFSETS;
  }

  boolean hasOffsets() {
    return keys == Keys.OFFSETS || keys == Keys.NONE_WITH_OFFSETS;
  }

  List<String> keyColumns() {
    return switch (keys) {
      case NATURAL -> List.of("ts", "id");
      case OFFSETS -> List.of("ts", "kafka_partition", "kafka_offset");
      default -> List.of();
    };
  }

  Map<String, Object> rowOf(Message message) {
    Map<String, Object> row =
        new HashMap<>(
            Map.of(
                "ts",
                message.time,
                "id",
                message.id,
                "serial",
                (long) message.serial,
                "v",
                (long) message.serial));
    if (hasOffsets()) {
      row.put("kafka_partition", (long) message.partition);
      row.put("kafka_offset", (long) message.offset);
    }
    return row;
  }

  /** The message that a row was made of, whatever has become of its values. Null for another's. */
  Message origin(Map<String, Object> row) {
    return row.get("serial") instanceof Long serial ? messages.get(serial.intValue()) : null;
  }

  List<Object> keyOf(Map<String, Object> row) {
    return keyColumns().stream().map(row::get).toList();
  }

  /** The row that this one would replace, or null. */
  Map<String, Object> inPlaceOf(Map<String, Object> row) {
    return rows.stream()
        .filter(other -> hasDedup() && keyOf(other).equals(keyOf(row)))
        .findAny()
        .orElse(null);
  }

  void store(Map<String, Object> row) {
    rows.remove(inPlaceOf(row));
    rows.add(row);
  }

  boolean isCommitted(Message message) {
    return message.offset < committed[message.partition];
  }

  /** Those that Kafka has, that are committed, and that give a row under the present config. */
  List<Message> due() {
    return messages.stream()
        .filter(message -> message.offset >= oldest[message.partition] && isCommitted(message))
        .filter(message -> !message.isAborted && (toleratesBadValues || !message.isBad))
        .toList();
  }
}
