package io.questdb.kafka.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.Jars;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Descriptors;
import io.questdb.kafka.support.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsIT {
  private static final String SAMPLE = "samples/sensor-raw.jsonl";

  @TempDir Path folder;

  @Test
  void theManualShowsWhatTheCommandsPrint() throws Exception {
    Path config = Files.writeString(folder.resolve("sink.json"), Cli.run("suggest", SAMPLE).out());
    Cli preview = Cli.run("preview", config, SAMPLE, "--max-rows", 2);
    assertThat(preview.status()).isZero();
    // The last column, kafka_timestamp, has the present time.
    assertThat(Files.readString(Path.of("docs/cli.md")))
        .contains(preview.out().replaceAll("(?m)[\\d:.T-]+Z$", "..."));
  }

  @Test
  void previewRunsConvertersTransformsAndPredicatesFromProperties() throws Exception {
    Path config =
        Files.writeString(
            folder.resolve("sink.properties"),
            """
            topics=in
            client.conf.string=http::addr=${file:/secrets:address};password=hunter2;
            transforms=route,book,never
            transforms.route.type=org.apache.kafka.connect.transforms.RegexRouter
            transforms.route.regex=(.*)
            transforms.route.replacement=$1_routed
            transforms.book.type=io.questdb.kafka.OrderBookToArray$Value
            transforms.book.mappings=levels:book:px
            transforms.never.type=Filter
            transforms.never.predicate=gone
            predicates=gone
            predicates.gone.type=RecordIsTombstone
            """);
    Cli preview =
        Cli.withInput("{\"levels\":[{\"px\":1.5}]}\n{\"levels\":7}\n{oops}\n", "preview", config);
    assertThat(preview.status()).as(preview.err()).isOne();
    assertThat(preview.out())
        .contains(
            "\"in_routed\"",
            "[[1.5]]",
            "message 2 (transform-failed)",
            "message 3 (converter-failed)",
            "1 row, 0 skipped, 2 rejected")
        .doesNotContain("\u001b", "hunter2");
  }

  @Test
  void previewFindsOtherTransformsOnThePluginPath() throws Exception {
    Object[] command = {
      "preview", "connector-configs/debezium.json", "src/test/resources/debezium/orders.jsonl"
    };
    assertThat(Cli.run(command).err()).contains("ExtractNewRecordState", "--plugin-path");
    Cli preview = Cli.run(command[0], command[1], command[2], "--plugin-path", Jars.debezium());
    assertThat(preview.out()).as(preview.err()).contains("3 rows, 0 skipped, 0 rejected");
  }

  @Test
  void suggestSaysWhichMessagesWouldNotFit() throws Exception {
    Cli suggest = Cli.withInput("{\"a\":1}\n{\"a\":\n{\"a\":2}\n", "suggest");
    assertThat(suggest.status()).isOne();
    assertThat(suggest.err()).contains("message 2", "not valid JSON", "stores 2 of");
    assertThat(suggest.json().at("/config/value.format").asText()).isEqualTo("json");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "suggest nowhere.jsonl | no file nowhere.jsonl",
        "suggest | no messages",
        "suggest LICENSE | format that can be recognised",
        "preview | CONFIG",
        "preview README.md --pasword=hunter2 | --pasword",
        "dead-letters | subcommand",
        "dead-letters summary | --topic",
        "dead-letters replay x --connect http://ann:hunter2@127.0.0.1:1 | did not answer"
      })
  void troubleIsOneLineAndStatusTwo(String arguments, String words) throws Exception {
    Cli run = Cli.run((Object[]) arguments.split(" "));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err())
        .hasLineCount(1)
        .startsWith("error: ")
        .contains(words)
        .doesNotContain("hunter2");
  }

  @Test
  void aMistakeInTheConfigIsNamed() throws Exception {
    assertThat(Cli.run("preview", Cli.configFile(Map.of("symbol", "a")), SAMPLE).err())
        .contains("did you mean symbols");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "errors.tolerance=al | 2 | errors.tolerance",
        "tasks.max=two | 2 | tasks.max",
        "tasks.max=0 | 2 | at least 1",
        "consumer.override.isolation.level=read_comitted | 2 | read_committed",
        "producer.override.acks=most | 2 | producer.override.acks",
        "errors.deadletterqueue.topic.name=in | 2 | DLQ",
        "topics.regex=in.* | 2 | mutually exclusive",
        "connector.class=QuestDbSink | 2 | connector.class",
        "timezone=UTC | 0 | \"timezone\" is not an option",
        "errors.tolerence=all | 0 | Did you mean errors.tolerance?",
        "consumer.override.max.pol.records=5 | 0 | consumer.override.max.poll.records?",
        "transforms.unlisted.type=Filter | 0 | is ignored"
      })
  void previewJudgesConnectsOwnOptions(String line, int status, String words) throws Exception {
    Path config = Files.writeString(folder.resolve("sink.properties"), "topics=in\n" + line);
    Cli preview = Cli.run("preview", config, SAMPLE);
    assertThat(preview.err()).contains(words);
    assertThat(preview.status()).isEqualTo(status);
  }

  @Test
  void previewLeavesToTheWorkerWhatOnlyItKnows() throws Exception {
    Path config =
        Cli.configFile(
            Map.of(
                "topics", "in",
                "tasks.max", "${env:TASKS}",
                "value.converter", "JsonConverter",
                "value.converter.schemas.enable", "false",
                "consumer.override.sasl.login.class", "com.example.Login"));
    Cli preview = Cli.run("preview", config, SAMPLE);
    assertThat(preview.err()).isEmpty();
    assertThat(preview.status()).isZero();
  }

  @Test
  void suggestFindsTheMessageOfADescriptorSet() throws Exception {
    String descriptor =
        Descriptors.of("name: \"Reading\" field { name: \"device\" number: 4 type: TYPE_STRING }");
    Path set = Files.write(folder.resolve("set.pb"), Base64.getDecoder().decode(descriptor));
    String topic = Servers.name("protobuf");
    Kafka kafka = Servers.stack().kafka();
    kafka.createTopic(topic, 1);
    kafka.send(topic, List.of("\"\u0002d1", "\"\u0002d2"));
    Cli suggest =
        Cli.run(
            "suggest",
            "--descriptor",
            set,
            "--topic",
            topic,
            "--bootstrap-server",
            kafka.address());
    assertThat(suggest.err()).contains("stores 2 of");
    assertThat(suggest.json().at("/config/protobuf.message").asText()).isEqualTo("Reading");
    assertThat(suggest.json().at("/config/protobuf.descriptor").asText()).isEqualTo(descriptor);
  }

  @ParameterizedTest
  @CsvSource({"0, 90, 90", "0, 500, 402", "50000, 500, 337"})
  void suggestLearnsFromEachPartition(int padding, int maxMessages, int sampled) throws Exception {
    String topic = Servers.name("spread");
    Kafka kafka = Servers.stack().kafka();
    kafka.createTopic(topic, 4);
    int[] sizes = {200, 0, 2, 200};
    for (int partition = 0; partition < sizes.length; partition++) {
      String value =
          "{\"c%d_count\":1,\"note\":\"%s\"}"
              .formatted(partition, "x".repeat(partition == 2 ? 0 : padding));
      for (int i = 0; i < sizes[partition]; i++) {
        kafka.sendBytes(new ProducerRecord<>(topic, partition, null, value.getBytes(UTF_8)));
      }
    }
    kafka.flush();
    Cli suggest =
        Cli.run(
            "suggest",
            "--topic",
            topic,
            "--bootstrap-server",
            kafka.address(),
            "--max-messages",
            maxMessages);
    assertThat(suggest.json().at("/config/columns").asText())
        .contains("c0_count", "c2_count", "c3_count");
    assertThat(suggest.err()).contains("the sample's " + sampled + " messages");
    assertThat(suggest.err().contains("Run preview")).isEqualTo(sampled < 402);
  }

  @Test
  void suggestSeesTheIdsOfALargeFleetRepeat() throws Exception {
    String topic = Servers.name("fleet");
    Kafka kafka = Servers.stack().kafka();
    kafka.createTopic(topic, 6);
    for (int i = 0; i < 60_000; i++) {
      String value = "{\"meter\":\"m-%d\",\"v\":1.5}".formatted(i % 9000);
      kafka.sendBytes(new ProducerRecord<>(topic, i % 6, null, value.getBytes(UTF_8)));
    }
    kafka.flush();
    Cli suggest = Cli.run("suggest", "--topic", topic, "--bootstrap-server", kafka.address());
    assertThat(suggest.json().at("/config/symbols").asText()).isEqualTo("meter");
  }
}
