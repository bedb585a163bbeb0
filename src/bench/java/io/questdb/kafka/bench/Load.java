package io.questdb.kafka.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.Kafka;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;

/** What is in Kafka for one comparison, and how far away QuestDB is. */
enum Load {
  SENSOR(Shape.SENSOR, 1),
  WIDE(Shape.WIDE, 0.3),
  NESTED(Shape.NESTED, 0.6),
  LOGS(Shape.LOGS, 0.4),
  SPARSE(Shape.SPARSE, 0.4),

  /** Natively, and through Apicurio's converter. */
  AVRO(Shape.WIDE, 0.3),
  /** The key names one of 100 tables. */
  TABLES(Shape.SENSOR, 0.6),

  /** Each of 20 topics has its table. */
  TOPICS(Shape.SENSOR, 0.6),

  /** 96 partitions. */
  PARTITIONS(Shape.SENSOR, 0.6),

  /** Each twentieth row is up to ten minutes late. */
  LATE(Shape.SENSOR, 0.6),

  /** A round trip to QuestDB takes 25 ms. */
  DISTANT(Shape.SENSOR, 0.6),

  /** Each connector creates its table, with no more options than the time's field. */
  DEFAULTS(Shape.SENSOR, 0.6),
  /** The same readings in each {@link Encoding}, and through jq too. */
  FORMATS(Shape.SENSOR, 0.6),
  /** The same readings as OTLP's points too. */
  OTLP(Shape.SENSOR, 0.6);

  private static final double SENSOR_ROWS = 5e6;

  private final Shape shape;

  /** Of the sensor load's rows, so that the loads take about as long. */
  private final double share;

  Load(Shape shape, double share) {
    this.shape = shape;
    this.share = share;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  int rows() {
    int rows = (int) (share * SENSOR_ROWS * Double.parseDouble(setting("scale", "1")));
    return Integer.getInteger("bench.rows", rows) / tables() * tables();
  }

  /**
   * A property such as {@code bench.runs}, unless this load has its own: {@code bench.runs.logs}.
   */
  String setting(String name, String usual) {
    return System.getProperty(
        "bench." + name + "." + label(), System.getProperty("bench." + name, usual));
  }

  int tables() {
    return this == TABLES ? 100 : topics().size();
  }

  List<String> topics() {
    return IntStream.range(0, this == TOPICS ? 20 : 1).mapToObj(i -> label() + i).toList();
  }

  List<Encoding> encodings() {
    return this == FORMATS
        ? List.of(Encoding.INFLUX, Encoding.CSV, Encoding.MSGPACK, Encoding.PROTOBUF)
        : this == OTLP ? List.of(Encoding.OTLP) : List.of();
  }

  /** The option {@code table}. */
  String template(String prefix) {
    return prefix + (this == TABLES ? "${key}" : this == TOPICS ? "${topic}" : label() + 0);
  }

  String table(String prefix, int index) {
    return prefix + label() + index;
  }

  void fill(Kafka kafka) throws Exception {
    int partitions = this == PARTITIONS ? 96 : 4;
    List<String> topics = topics();
    for (String topic : topics) {
      kafka.createTopic(topic, partitions);
    }
    for (Encoding encoding : encodings()) {
      kafka.createTopic(encoding.topic(), partitions);
    }
    Shape.Messages messages = shape.messages();
    Random random = new Random(1);
    int tables = tables();
    Map<Encoding, List<JsonNode>> unsent = new EnumMap<>(Encoding.class);
    for (int i = 0, rows = rows(); i < rows; i++) {
      // An odd number of microseconds, so that a late row meets no other of its device.
      long late = this == LATE && i % 20 == 7 ? 2L * random.nextInt(300_000_000) + 1 : 0;
      int partition = i / topics.size() % partitions;
      String key = this == TABLES ? label() + i / partitions % tables : null;
      String topic = topics.get(i % topics.size());
      String json = messages.json(i, late);
      if (this == AVRO) {
        kafka.sendBytes(new ProducerRecord<>(topic, partition, null, AvroRegistry.encode(json)));
      } else {
        kafka.send(new ProducerRecord<>(topic, partition, key, json));
      }
      for (Encoding encoding : encodings()) {
        List<JsonNode> readings = unsent.computeIfAbsent(encoding, first -> new ArrayList<>());
        readings.add(Http.parse(json));
        if (readings.size() == encoding.readingsPerRecord() || i == rows - 1) {
          kafka.sendBytes(
              new ProducerRecord<>(
                  encoding.topic(),
                  i / encoding.readingsPerRecord() % partitions,
                  null,
                  encoding.encode(readings)));
          readings.clear();
        }
      }
    }
    kafka.flush();
  }

  void remove(Kafka kafka) throws Exception {
    kafka.deleteTopics(topics());
    kafka.deleteTopics(encodings().stream().map(Encoding::topic).toList());
  }
}
