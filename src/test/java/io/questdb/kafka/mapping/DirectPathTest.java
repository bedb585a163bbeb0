package io.questdb.kafka.mapping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.support.Records;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both paths must give the same bytes, the same plans and warnings, or the same rejection. */
class DirectPathTest {
  private static final long SEED = Long.getLong("direct.seed", 1);
  private static final int CONFIGS = Integer.getInteger("direct.configs", 120);

  private static final List<String> USUAL =
      List.of(
          "'ts':'2026-03-04T05:06:07.123456Z'",
          "'id':'sensor-1'",
          "'a':1.5",
          "'\\u0062':7",
          "'ok':true",
          "'n':{'a':2.25,'s':'x y','m':{'b':-3}}",
          "'é':'Zürich, \\'q\\' 接続 \\n \ud83d\ude00'");

  private static final List<String> NAMES =
      List.of(
          ("ts|TS|id|a|A|\\u0061|b|ok|ok_null|n|n_a|n.a|m|s|é||a"
                  + " b|a\\\\|a\\'|\\ud800|gone|key|value"
                  + "|timestamp|kafka_offset|kafka_timestamp|header_h|rescued|seconds|$date|schema"
                  + "|payload|cdc_unchanged|__debezium_unavailable_value")
              .split("\\|", -1));

  private static final List<String> VALUES =
      List.of(
          ("0|-0|1|-999|007|128|32768|2147483648|1772600767|1772600767123456789|9007199254740993"
               + "|9223372036854775807|-9223372036854775808|18446744073709551615|0.0|-0.0|1.0|1.50"
               + "|-999.0|0.1|123456789012345.6|0.30000000000000004|1.00000000000000001|1e3|1E-400|1e999|NaN|-Infinity|true|false|null|''|'"
               + " '|'x'|'7'|'1,5'|'N/A'|'nan'|'true'|'a=b,c d\\\\'|'\\u0000\\r"
               + "\\t'|'\\ud800'|'\\ude00\\ud83d'|'\\ud83d\\ude00'|'\\u07ff\\u0800'|'__debezium_unavailable_value'|'2026-03-04T05:06:07Z'|'"
               + " 2026-03-04 05:06:07,5'"
               + "|'2026-03-04T05:06:07.123456789+02:00'|'2026-02-30T05:06:07Z'|'1960-01-01T00:00:00Z'"
               + "|'9999-01-01T00:00:00Z'|'2026-10-25T02:30:00'|'04/03/2026'|[]|[1,2.5]|[[1],[2]]"
               + "|[{'a':1}]|{}|{'a':null}|{'a':1,'a':2}|{'seconds':1772600767,'nanos':5}"
               + "|{'$date':1772600767000}|{'__debezium_unavailable_value':'x'}"
                  + ("|'" + "long é ".repeat(700) + "'")
                  + ("|" + "{'m':".repeat(63) + 1 + "}".repeat(63))
                  + ("|" + "{'m':".repeat(64) + 1 + "}".repeat(64))
                  + ("|[" + "1,".repeat(1355) + "1]"))
              .split("\\|", -1));

  /** A config takes at most one of each line. */
  private static final List<String> OPTIONS =
      """
      timestamp.field.name=ts|timestamp.field.name=ts;timestamp.missing=kafka|timestamp.field.name=ts;defaults=vendor|defaults=vendor|timestamp.field.name=n.a;timestamp.units=seconds|timestamp.kafka.native=true
      timestamp.zone=Europe/Paris|timestamp.max.ahead=1d|ttl=1 DAY|timestamp.string.fields=s,n.s
      columns=a FLOAT, b INT, ok BOOLEAN|columns=a DECIMAL(9,2), b SHORT NOT NULL|columns=n VARCHAR, b LONG|columns=kafka_value VARCHAR|columns=ts TIMESTAMP_NS, m TIMESTAMP, id SYMBOL NOT NULL|columns=header_h VARCHAR, kafka_timestamp TIMESTAMP, s UUID
      symbols=id,é|symbols=*|doubles=b|integers.as=long
      dedup.keys=id|dedup.keys=none|dedup.keys=id,b
      null.values=-999,N/A|null.values=x|decimal.separator=,
      unknown.fields=ignore|unknown.fields=reject|max.columns=14|rescue.column=rescued
      fields.exclude=gone,n.m|fields.exclude=ts|fields.exclude=n|fields.rename=b:a|fields.rename=n:z,s:id
      include.key=false|key.prefix=|value.prefix=v
      table=t_${key}|table=${value.id}
      tables.t.doubles=b|tables.t.null.values=7|tables.t.timestamp.field.name=n.s|tables.t_k1.symbols=a
      timestamp.string.format=dd/MM/yyyy|timestamp.min=2026-03-05|timestamp.ambiguous=kafka|value.charset=ISO-8859-1
      max.buffered.bytes=65536|skip.unsupported.types=true|tombstones=row
      """
          .lines()
          .toList();

  private static final List<Object> KEYS = List.of("k1", "k2", Map.of("a", 1.5), 7L);
  private static final List<String> CHARACTERS =
      List.of(
          "a| |,|=|\177|é|接|\ud83d\ude00|\\'|\\\\|\\/|\\b|\\f|\\n|\\r|\\t|\\u00e9|\\x"
              .split("\\|", -1));
  private static final byte[] SPLINTERS = "{}[]\",:\\ \n0-.eEtn\0é接\ud83d\ude00".getBytes(UTF_8);

  private final Random random = new Random(SEED);

  @Test
  void onGeneratedAndMutatedMessagesUnderManyConfigs() {
    int direct = 0;
    int rejected = 0;
    for (int i = 0; i < CONFIGS; i++) {
      Map<String, String> config = config();
      BothPaths paths = new BothPaths(config, catalog());
      try {
        feed(paths);
      } catch (AssertionError e) {
        throw new AssertionError("seed " + SEED + ", " + config + ": " + e.getMessage(), e);
      }
      direct += paths.direct;
      rejected += paths.rejected;
    }
    assertThat(direct).isGreaterThan(50 * CONFIGS);
    assertThat(rejected).isGreaterThan(30 * CONFIGS);
  }

  /** So a new rule of the general path is compared as soon as it has a case. */
  @Test
  void onEachCaseWhenItsShapesAreKnown() throws IOException {
    int direct = 0;
    for (Case given : Case.all().values()) {
      Map<String, String> config = given.config("t");
      if (config.computeIfAbsent("value.format", absent -> "json").equals("json")
          && !config.containsKey("value.jq")) {
        BothPaths paths = new BothPaths(config, DirectPathTest::absent);
        for (SinkRecord record : given.sinkRecords(new Records("t", config))) {
          for (int time = 0; time < 3; time++) {
            paths.check(record);
          }
        }
        direct += paths.direct;
      }
    }
    assertThat(direct).isGreaterThan(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"DOUBLE", "LONG", "FLOAT", "DECIMAL(60,25)", "VARCHAR", "SYMBOL"})
  void onRandomNumbersAndText(String type) {
    BothPaths paths = new BothPaths(Map.of("columns", "v " + type), DirectPathTest::absent);
    for (int i = 0; i < 10 * CONFIGS; i++) {
      byte[] json = json(List.of("'v':" + (i % 4 == 0 ? text() : number())));
      paths.check(null, i % 5 == 0 ? mutated(json) : json);
    }
    assertThat(paths.direct).isGreaterThan(CONFIGS);
  }

  @Test
  void onEdgesWhileTheColumnChangesItsType() {
    // Each character stands for one byte, so that text can be invalid UTF-8.
    List<String> edges =
        List.of(
            """
            -0|-0e0|0e999|-0.000|999999999999999|99999999999999.9|0.00000000000001|0.000000000000001
            9007199254740992|-9007199254740993|9223372036854775808|-9223372036854775807|9999999999999999999
            4.9e-324|2e-324|1.7976931348623157e308|1.7976931348623159e308|1e00000000000000000001
            -|+1|.5|1.|1.e1|1e|1e+|-01|00.5|1 2|0x1|truex|nul|True
            '\300\257'|'\355\240\200'|'\364\220\200\200'|'\303'|'\251'|'\303\\u00a9'|'\357\273\277'|'\t'
            '\\u12'|'\\u+123'|'\\u00\351\351'|'\\\351'|'\\uffff'|'\\u0000'|'\\'
            1,'v':2|null,'v':2|1,'\\u0076':2|1,'V':2|null,'V':2|{},'v':2|1,|1}{'v':2|1}\0|1} {
            """
                .split("[|\n]", -1));
    BothPaths paths = new BothPaths(Map.of(), DirectPathTest::absent);
    for (String type : "DOUBLE LONG VARCHAR FLOAT SYMBOL BOOLEAN INT DOUBLE".split(" ", -1)) {
      paths.learn(
          new Table(
                  "t",
                  Table.Kind.WAL,
                  1,
                  Map.of(),
                  "ts",
                  Set.of(),
                  Ttl.NONE,
                  ServerCapabilities.LATEST)
              .withColumns(Column.parseAll("ts TIMESTAMP, v " + type)));
      for (String edge : edges) {
        paths.check(null, json(List.of("'v':1")));
        paths.check(null, ("{'v':" + edge + "}").replace('\'', '"').getBytes(ISO_8859_1));
      }
    }
    assertThat(paths.direct).isGreaterThan(8 * edges.size());
    assertThat(paths.rejected).isGreaterThan(4 * edges.size());
  }

  @Test
  void knownFieldsTakeTheDirectPathInAnyOrder() {
    BothPaths paths = new BothPaths(Map.of("timestamp.field.name", "ts"), DirectPathTest::absent);
    List<String> members = new ArrayList<>(USUAL);
    for (int i = 0; i < 20; i++) {
      Collections.shuffle(members, random);
      paths.check("k", json(members));
    }
    assertThat(paths.direct).isEqualTo(19);
  }

  @Test
  void theDirectPathRestsWhileItMissesAndComesBack() {
    DirectTries tries = new DirectTries();
    assertThat(countTries(tries, false)).isLessThan(200);
    assertThat(countTries(tries, true)).isGreaterThan(98_000);
  }

  private static int countTries(DirectTries tries, boolean hit) {
    int count = 0;
    for (int i = 0; i < 100_000; i++) {
      if (tries.isDue()) {
        tries.note(hit);
        count++;
      }
    }
    return count;
  }

  private void feed(BothPaths paths) {
    for (int i = 0; i < 80; i++) {
      Object key = random.nextInt(3) == 0 ? pick(KEYS) : null;
      byte[] changed = json(changed());
      changed = random.nextInt(4) == 0 ? mutated(changed) : changed;
      paths.check(key, json(USUAL));
      // The second time, its names are known.
      paths.check(key, changed);
      paths.check(key, changed);
      if (random.nextInt(40) == 0) {
        paths.forgetChanges();
      }
    }
  }

  private Map<String, String> config() {
    Map<String, String> config = new TreeMap<>();
    for (String line : OPTIONS) {
      if (random.nextInt(line.startsWith("timestamp.field") ? 1 : 3) == 0) {
        for (String option : pick(List.of(line.split("\\|"))).split(";", -1)) {
          config.put(option.split("=", 2)[0], option.split("=", 2)[1]);
        }
      }
    }
    try {
      BothPaths.config(config);
      return config;
    } catch (ConfigException optionsExcludeEachOther) {
      return config();
    }
  }

  private Function<String, Table> catalog() {
    ServerCapabilities server = new ServerCapabilities(1 + random.nextInt(3), 127, true);
    Table.Kind kind = pick(List.of(Table.Kind.ABSENT, Table.Kind.WAL, Table.Kind.UNKNOWN));
    List<Column> columns = Column.parseAll("ts TIMESTAMP, id SYMBOL, a DOUBLE, b LONG, n_a DOUBLE");
    return name ->
        kind == Table.Kind.WAL
            ? new Table(name, kind, 1, Map.of(), "ts", Set.of("ts", "id"), Ttl.NONE, server)
                .withColumns(columns)
            : Table.empty(name, kind, server);
  }

  private static Table absent(String name) {
    return Table.empty(name, Table.Kind.ABSENT, ServerCapabilities.LATEST);
  }

  private List<String> changed() {
    List<String> members = new ArrayList<>(USUAL);
    do {
      int at = random.nextInt(members.size());
      switch (random.nextInt(9)) {
        case 0 -> members.add(at, member());
        case 1 -> members.set(at, member());
        case 2 -> members.set(members.size() - 2, "'n':{" + member() + "," + member() + "}");
        case 3 -> Collections.swap(members, at, random.nextInt(members.size()));
        case 4 -> members.set(at, " " + members.get(at).replaceFirst(":", " :\n") + "\t");
        case 5 -> members.set(members.size() - 2, "'n':{" + member() + "}");
        default -> members.set(at, members.get(at).split(":", 2)[0] + ":" + pick(VALUES));
      }
    } while (random.nextInt(3) == 0);
    return members;
  }

  private String number() {
    return pick(List.of("", "-"))
        + digits()
        + (random.nextBoolean() ? "." + digits() : "")
        + (random.nextInt(8) == 0 ? pick(List.of("e", "E-", "e+")) + random.nextInt(30) : "");
  }

  private String digits() {
    int count = 1 + random.nextInt(random.nextBoolean() ? 9 : 21);
    return random.ints(count, 0, 10).mapToObj(String::valueOf).collect(joining());
  }

  private String escape() {
    int unit = random.nextInt(1 << (1 + random.nextInt(16)));
    return "\\u" + (random.nextBoolean() ? "%04x" : "%04X").formatted(unit);
  }

  private String text() {
    return Stream.generate(() -> random.nextInt(4) == 0 ? escape() : pick(CHARACTERS))
        .limit(random.nextInt(6))
        .collect(joining("", "'", "'"));
  }

  private String member() {
    return "'" + pick(NAMES) + "':" + pick(VALUES);
  }

  /** Cuts the bytes short, or takes some out, puts some in, or repeats them. */
  private byte[] mutated(byte[] json) {
    int at = random.nextInt(json.length + 1);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(json, 0, at);
    int resume = Math.min(json.length, at + random.nextInt(2));
    switch (random.nextInt(5)) {
      case 0 -> resume = random.nextInt(json.length + 1);
      case 1 -> out.write(random.nextInt(256));
      case 2 -> {
        out.write(json, at, json.length - at);
        resume = 0;
      }
      default -> out.write(SPLINTERS[random.nextInt(SPLINTERS.length)]);
    }
    out.write(json, resume, json.length - resume);
    return out.toByteArray();
  }

  private static byte[] json(List<String> members) {
    return ("{" + String.join(",", members) + "}").replace('\'', '"').getBytes(UTF_8);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
