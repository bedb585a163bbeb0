package io.questdb.kafka.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.cli.client.MessageFile;
import io.questdb.kafka.cli.client.SampleFile;
import io.questdb.kafka.config.SinkConfig;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SampleFileTest {
  static Stream<Arguments> files() {
    String a = "{\"a\":\"}],\\\"\"}";
    return Stream.of(
        Arguments.of("\ufeff" + a + "\r\n\r\n{\"b\":2}", List.of(a, "{\"b\":2}")),
        Arguments.of("[" + a + ", {\"b\":[1,2]}]\n", List.of(a, "{\"b\":[1,2]}")),
        Arguments.of(
            "[\r\n{\"a\":1},\r\n{\r\n\"b\":2}\r\n]", List.of("{\"a\":1}", "{\r\n\"b\":2}")),
        Arguments.of(
            "{\n  \"a\": [\n{}\n]\n}\n{\n  \"b\": 2\n}\n",
            List.of("{\n  \"a\": [\n{}\n]\n}", "{\n  \"b\": 2\n}")),
        Arguments.of("[{\"a\":1}]\n[{\"a\":2}]\n", List.of("[{\"a\":1}]", "[{\"a\":2}]")),
        Arguments.of(
            "{\"a\":1\n{\"a\":\"x\nno json\n{\"a\":2}",
            List.of("{\"a\":1", "{\"a\":\"x", "no json", "{\"a\":2}")),
        Arguments.of("m s=\"{\" 1\r\nm f=2\n", List.of("m s=\"{\" 1", "m f=2")),
        Arguments.of(
            "a,b\r1,\"x\r\n\"\"y\"\r\r2,5\" disk\r3,z",
            List.of("a,b", "1,\"x\r\n\"\"y\"", "2,5\" disk", "3,z")),
        Arguments.of(
            "sep=;\nReport\n\na;b\n1;2\n3;4", List.of("sep=;\nReport\n\na;b", "1;2", "3;4")),
        Arguments.of("\ta\tb\n0\t[x\t1\n1\ty\t2\n", List.of("\ta\tb", "0\t[x\t1", "1\ty\t2")),
        Arguments.of(" \n", List.of()));
  }

  @ParameterizedTest
  @MethodSource("files")
  void aFileIsCutIntoItsMessages(String file, List<String> messages) throws IOException {
    assertThat(read(file, false)).isEqualTo(messages);
  }

  @Test
  void aLoneArrayIsOneMessageIfTheConfigExpectsThatAndKafkaCouldHoldIt() throws IOException {
    assertThat(read("[{},{}]\n", true)).containsExactly("[{},{}]");
    assertThat(read("[" + "{},".repeat(400_000) + "{}]", true)).hasSize(400_001);
  }

  private static List<String> read(String file, boolean arrayIsMessage) throws IOException {
    MessageFile sample =
        SampleFile.open(
            new ByteArrayInputStream(file.getBytes(UTF_8)),
            arrayIsMessage
                ? SinkConfig.of(Map.of("host", "localhost", "split.field", ".")).fields()
                : null);
    List<String> messages = new ArrayList<>();
    for (byte[] message = sample.next(); message != null; message = sample.next()) {
      messages.add(new String(message, UTF_8));
    }
    return messages;
  }

  @Test
  void jsonIsReadNoFurtherThanItsMessage() throws IOException {
    InputStream slowPipe =
        new SequenceInputStream(
            new ByteArrayInputStream("{\"a\":1}\n".getBytes(UTF_8)),
            new InputStream() {
              @Override
              public int read() {
                throw new AssertionError("this would wait for the next message");
              }

              @Override
              public int read(byte[] bytes, int offset, int length) {
                return read();
              }
            });

    assertThat(SampleFile.open(slowPipe, null).next()).asString(UTF_8).isEqualTo("{\"a\":1}");
  }
}
