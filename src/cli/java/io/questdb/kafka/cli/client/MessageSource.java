package io.questdb.kafka.cli.client;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.FieldConfig;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where sample messages come from. */
public final class MessageSource {
  @Option(
      names = "--topic",
      paramLabel = "TOPIC",
      description =
          "The topic to read. With a file, the topic that its messages count as coming from.")
  public @Nullable String topic;

  @Mixin KafkaAccess kafka = new KafkaAccess();

  /** Those of the connector that decide which records it sees. */
  public Map<String, String> consumerSettings = Map.of();

  /**
   * A file's messages get offsets from 0, and the present time. Without a file, the topic is read.
   */
  public void read(
      @Nullable String file,
      String topicOfFile,
      @Nullable FieldConfig config,
      Terminal terminal,
      TopicReader.Visitor reader)
      throws IOException {
    if (file == null && topic != null) {
      kafka.read(topic, consumerSettings, terminal, reader);
      return;
    } else if (file == null && kafka.bootstrapServer != null) {
      throw new CliException("--bootstrap-server needs --topic");
    }
    long now = System.currentTimeMillis();
    try (InputStream in =
        file == null || file.equals("-") ? terminal.in : Files.newInputStream(Path.of(file))) {
      MessageFile sample = SampleFile.open(in, config);
      long offset = 0;
      for (byte[] value = sample.next(); value != null; value = sample.next()) {
        long read = offset++;
        terminal.progress(() -> "Read " + Terminal.count(read, "message"));
        if (!reader.accept(
            new ConsumerRecord<>(
                topic != null ? topic : topicOfFile,
                0,
                read,
                now,
                TimestampType.CREATE_TIME,
                -1,
                value.length,
                null,
                value,
                new RecordHeaders(),
                Optional.empty()))) {
          break;
        }
      }
    } finally {
      terminal.endProgress();
    }
  }

  public Sample sample(
      @Nullable String file, String topicOfFile, int maxMessages, Terminal terminal)
      throws IOException {
    Sample sample = new Sample(maxMessages);
    if (file == null && topic != null) {
      try (TopicReader reader = kafka.reader(consumerSettings, terminal)) {
        sample.drawFrom(reader, reader.require(List.of(topic)));
      }
    } else {
      read(file, topicOfFile, null, terminal, sample.leavingRoomFor(0));
    }
    return sample;
  }

  /** A record's place, as its reader would look for it. */
  public String place(@Nullable String file, ConsumerRecord<?, ?> record) {
    return file == null && topic != null
        ? "partition " + record.partition() + ", offset " + record.offset()
        : "message " + (record.offset() + 1);
  }
}
