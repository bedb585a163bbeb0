package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Servers;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A field's name starts with a letter for its kind, so that a column keeps one type. */
class RandomDocumentsIT {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final int[] CHARACTERS = "aZ0 ,=\"\\'\n\r\t/#é東ع😀\u2028".codePoints().toArray();
  private static final List<String> KINDS =
      List.of("text", "sym", "dbl", "long", "arr", "json", "time", "obj");

  private Random random;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void bothPathsStoreWhatWasSent(long seed) throws Exception {
    random = new Random(seed);
    List<String> messages = new ArrayList<>();
    List<Map<String, Object>> wanted = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      Map<String, Object> row = new TreeMap<>();
      ObjectWriter writer =
          random.nextBoolean()
              ? Http.JSON.writer()
              : Http.JSON.writerWithDefaultPrettyPrinter().with(JsonWriteFeature.ESCAPE_NON_ASCII);
      messages.add(writer.writeValueAsString(object("", 0, row)));
      wanted.add(row);
    }
    QuestDb db = Servers.questdb().sql();
    for (String format : List.of("connect", "json")) {
      String table = Servers.name("random");
      try (Driver driver =
          Driver.start(
              table,
              db.clientString(),
              "value.format",
              format,
              "symbols",
              "*sym*",
              "timestamp.string.fields",
              "*time*",
              "integers.as",
              "long")) {
        assertThat(driver.add(messages).finish().deadLetters).isEmpty();
      }
      db.awaitApplied();
      List<ObjectNode> rows = db.sql(table);
      assertThat(rows).hasSameSizeAs(wanted);
      for (int i = 0; i < rows.size(); i++) {
        assertThat(cells(rows.get(i)))
            .as("%s: %s", format, messages.get(i))
            .isEqualTo(wanted.get(i));
      }
    }
  }

  private static Map<String, Object> cells(ObjectNode row) {
    Map<String, Object> cells = new TreeMap<>();
    row.forEachEntry(
        (name, cell) -> {
          if (!cell.isNull() && name.matches(".*\\d")) {
            cells.put(
                name,
                name.matches(".*time\\d")
                    ? Instant.parse(cell.asText())
                    : comparable(name.matches(".*json\\d") ? Http.parse(cell.asText()) : cell));
          }
        });
    return cells;
  }

  /** A double may be printed with more digits than it needs. */
  private static Object comparable(JsonNode node) {
    if (node.isContainerNode()) {
      Map<String, Object> members = new TreeMap<>();
      node.forEachEntry((name, member) -> members.put(name, comparable(member)));
      return node.isObject()
          ? members
          : node.valueStream().map(RandomDocumentsIT::comparable).toList();
    }
    return node.isFloatingPointNumber() ? (Object) node.doubleValue() : JsonValues.canonical(node);
  }

  private ObjectNode object(String prefix, int depth, Map<String, Object> row) {
    ObjectNode object = NODES.objectNode();
    for (int n = random.nextInt(9); n > 0; n--) {
      String kind = KINDS.get(random.nextInt(KINDS.size() - (depth == 2 ? 1 : 0)));
      String name = kind + (kind.equals("obj") ? 0 : random.nextInt(2));
      if (object.has(name)) {
        continue;
      }
      if (random.nextInt(10) == 0) {
        object.putNull(name);
      } else if (kind.equals("obj")) {
        object.set(name, object(prefix + name + "_", depth + 1, row));
      } else if (kind.equals("time")) {
        Instant time =
            Instant.ofEpochSecond(
                random.nextLong(400_000_000, 4_000_000_000L), random.nextInt(1_000_000) * 1000L);
        ZoneOffset zone = ZoneOffset.ofTotalSeconds(random.nextInt(-48, 49) * 900);
        object.put(name, DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atOffset(zone)));
        row.put(prefix + name, time);
      } else {
        object.set(name, value(kind));
        row.put(prefix + name, comparable(object.get(name)));
      }
    }
    return object;
  }

  private JsonNode value(String kind) {
    return switch (kind) {
      case "dbl" -> NODES.numberNode(random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30)));
      case "long" -> NODES.numberNode(random.nextLong() >> random.nextInt(64));
      case "arr" -> {
        ArrayNode array = NODES.arrayNode();
        random.ints(random.nextInt(1, 5)).forEach(i -> array.add(value("dbl")));
        yield array;
      }
      case "json" ->
          NODES
              .arrayNode()
              .add(value("text"))
              .add(
                  NODES
                      .objectNode()
                      .set(value("text").asText(), value(random.nextBoolean() ? "arr" : "long")));
      default -> {
        int[] text =
            random.ints(random.nextInt(8), 0, CHARACTERS.length).map(i -> CHARACTERS[i]).toArray();
        yield NODES.textNode(new String(text, 0, text.length));
      }
    };
  }
}
