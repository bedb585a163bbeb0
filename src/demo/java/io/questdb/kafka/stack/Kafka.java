package io.questdb.kafka.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A client of a broker, for messages that are text. */
public final class Kafka implements AutoCloseable {
  private final String address;
  private final Admin admin;
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();

  public Kafka(String address) {
    this.address = address;
    admin = Admin.create(Map.of("bootstrap.servers", address));
    producer =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers", address,
                "linger.ms", "5",
                "batch.size", "131072",
                "max.block.ms", "180000",
                "delivery.timeout.ms", "600000"),
            new ByteArraySerializer(),
            new ByteArraySerializer());
  }

  public String address() {
    return address;
  }

  /** Does nothing if the topic exists. */
  public void createTopic(String topic, int partitions)
      throws ExecutionException, InterruptedException {
    createTopic(topic, partitions, Map.of());
  }

  public void createTopic(String topic, int partitions, Map<String, String> settings)
      throws ExecutionException, InterruptedException {
    try {
      NewTopic wanted = new NewTopic(topic, partitions, (short) 1).configs(settings);
      admin.createTopics(List.of(wanted)).all().get();
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
    }
    // A producer that writes before the leader is ready retries out of order, and may get stuck.
    producer.partitionsFor(topic);
    read(topic);
  }

  public void deleteTopics(List<String> topics) throws ExecutionException, InterruptedException {
    admin.deleteTopics(topics).all().get();
  }

  /** Deletes a partition's records before this offset, as retention does. */
  public void expire(String topic, int partition, long offset)
      throws ExecutionException, InterruptedException {
    admin
        .deleteRecords(
            Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(offset)))
        .all()
        .get();
  }

  /** Does not wait. {@link #flush} reports a failure. */
  public void send(ProducerRecord<String, String> record) {
    sendBytes(
        new ProducerRecord<>(
            record.topic(),
            record.partition(),
            record.timestamp(),
            bytes(record.key()),
            bytes(record.value()),
            record.headers()));
  }

  private static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  public void sendBytes(ProducerRecord<byte[], byte[]> record) {
    producer.send(record, (written, error) -> failure.compareAndSet(null, error));
  }

  public void send(String topic, List<String> values) {
    values.forEach(value -> send(new ProducerRecord<>(topic, value)));
    flush();
  }

  /** Sends them in a transaction that is then aborted. */
  public void sendAborted(String topic, List<String> values)
      throws ExecutionException, InterruptedException {
    try (KafkaProducer<byte[], byte[]> doomed =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", address, "transactional.id", topic),
            new ByteArraySerializer(),
            new ByteArraySerializer())) {
      doomed.initTransactions();
      doomed.beginTransaction();
      for (String value : values) {
        doomed.send(new ProducerRecord<>(topic, bytes(value))).get();
      }
      doomed.abortTransaction();
    }
  }

  public void flush() {
    producer.flush();
    if (failure.get() != null) {
      throw new IllegalStateException(failure.getAndSet(null));
    }
  }

  /** The sum of a connector's committed offsets. */
  public long committed(String connector) throws ExecutionException, InterruptedException {
    return admin
        .listConsumerGroupOffsets("connect-" + connector)
        .partitionsToOffsetAndMetadata()
        .get()
        .values()
        .stream()
        .mapToLong(OffsetAndMetadata::offset)
        .sum();
  }

  /** Whether each of a connector's tasks has partitions, and none is on its way to another. */
  public boolean isSettled(String connector, int tasks, int partitions)
      throws ExecutionException, InterruptedException {
    String group = "connect-" + connector;
    List<Integer> shares =
        admin.describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
            .map(member -> member.assignment().topicPartitions().size())
            .filter(share -> share > 0)
            .toList();
    return shares.size() == tasks && shares.stream().mapToInt(n -> n).sum() == partitions;
  }

  /** The names of the topics and consumer groups. */
  public List<String> names() throws ExecutionException, InterruptedException {
    List<String> names = new ArrayList<>(admin.listTopics().names().get());
    admin.listGroups().all().get().forEach(group -> names.add(group.groupId()));
    return names;
  }

  /** Everything that the topic holds now. */
  public List<ConsumerRecord<String, String>> read(String topic) {
    List<ConsumerRecord<String, String>> records = new ArrayList<>();
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", address, "fetch.max.wait.ms", "10"),
            new StringDeserializer(),
            new StringDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(partition -> new TopicPartition(topic, partition.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (partitions.stream().anyMatch(p -> consumer.position(p) < ends.get(p))) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
    }
    return records;
  }

  /** Why a dead letter was rejected. */
  public static String reason(ConsumerRecord<?, ?> letter) {
    Header header = letter.headers().lastHeader("__connect.errors.exception.message");
    return new String(header.value(), UTF_8);
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
    admin.close(Duration.ZERO);
  }
}
