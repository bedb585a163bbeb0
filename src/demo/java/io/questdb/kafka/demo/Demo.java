package io.questdb.kafka.demo;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.LocalStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** {@code mvn -q -Pdemo}: the sensor pipeline on real servers. */
public final class Demo {
  private static final Path CONFIG = Path.of("connector-configs/sensors.json");
  private static final String TABLE = "sensor_reading";
  private static final int SHOWN_ROWS = 8;

  private final LocalStack stack;
  private final Sensors sensors = new Sensors();
  private final Connect.Connector connector;
  private long sent;

  Demo(LocalStack stack) throws IOException {
    this.stack = stack;
    Connect.Connector file = Connect.Connector.read(CONFIG);
    connector = new Connect.Connector(file.name(), stack.addressed(file.config()));
  }

  public static void main(String[] args) throws Exception {
    LocalStack.Ports ports =
        new LocalStack.Ports(port("kafka", 9092), port("connect", 8083), port("questdb", 9000));
    try (LocalStack stack = LocalStack.start("demo", ports, Map.of(), Demo::step)) {
      new Demo(stack).run(Long.getLong("demo.seconds", Long.MAX_VALUE));
    }
  }

  private static int port(String server, int usual) {
    String property = "demo." + server + ".port";
    int port = Integer.getInteger(property, usual);
    if (!Child.isFree(port)) {
      System.err.printf(
          "Port %d is in use. Choose another, as in: -D%s=%d%n", port, property, Child.freePort());
      System.exit(1);
    }
    return port;
  }

  private void run(long seconds) throws Exception {
    step("Posting " + CONFIG + " and sending half an hour of readings");
    Steps.createTopic(stack.kafka());
    Steps.register(stack.connect(), connector);
    Instant now = Instant.now();
    Instant halfway = now.minus(Steps.HISTORY.dividedBy(2));
    feed(now.minus(Steps.HISTORY), halfway);
    step(stack.questdb().count(TABLE) + " rows are in " + TABLE + ", which the connector created");
    showRestore(halfway, now);
    showDeadLetters();
    showReplay();
    show("Five-minute rollup", "rollup-5m.sql");
    feed();
    awaitStored();
    show("Lag", "lag.sql");
    String target = connector.name() + " --connect " + stack.connect().url();
    command("rollups " + target + " --apply");
    command("status " + target + " --bootstrap-server " + stack.kafka().address());
    command("verify " + target + " --bootstrap-server " + stack.kafka().address());
    showAddresses(seconds);
    for (long second = 1; second <= seconds; second++) {
      Thread.sleep(1000);
      feed();
      if (second % 30 == 0) {
        step(stack.questdb().count(TABLE) + " rows");
      }
    }
  }

  private void feed() {
    sent += Steps.feed(stack.kafka(), sensors, Instant.now());
    stack.kafka().flush();
  }

  private void feed(Instant from, Instant to) {
    sent += Steps.feed(stack.kafka(), sensors, from, to);
    awaitStored();
  }

  private void showRestore(Instant from, Instant to) throws IOException, InterruptedException {
    step("Backing up QuestDB, and sending another half hour");
    long backedUp = stack.questdb().count(TABLE);
    Path backup = stack.server().backUp();
    feed(from, to);
    long stored = stack.questdb().count(TABLE);
    step("Killing QuestDB at " + stored + " rows, and restoring the backup of " + backedUp);
    stack.server().restore(backup);
    until(() -> stack.questdb().count(TABLE) >= stored);
    step("The connector noticed, and " + stack.questdb().count(TABLE) + " rows are there again");
  }

  private void showDeadLetters() throws IOException {
    List<String> bad =
        List.of(
            reading(Instant.now(), "\"warm\""),
            reading(Instant.now(), "\"hot\""),
            reading("noon", "21"));
    step("Sending three bad records");
    stack.kafka().send(Sensors.TOPIC, bad);
    sent += bad.size();
    String topic = connector.config().get("errors.deadletterqueue.topic.name");
    until(() -> stack.kafka().read(topic).size() == bad.size());
    command(
        "dead-letters summary --topic " + topic + " --bootstrap-server " + stack.kafka().address());
  }

  /** In a process of its own, since the jar carries converters that this class path lacks. */
  private static void command(String command) throws IOException {
    String arguments = "-jar target/questdb-kafka-sink-cli.jar " + command;
    step("java " + arguments);
    List<String> words = new ArrayList<>(List.of(arguments.split(" ", -1)));
    words.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    new ProcessBuilder(words)
        .redirectErrorStream(true)
        .start()
        .getInputStream()
        .transferTo(System.out);
    System.out.println();
  }

  private static String reading(Object time, String temperature) {
    return "{\"ts\":\""
        + time
        + "\",\"device\":\"sensor-007\",\"temperature\":"
        + temperature
        + "}";
  }

  private void showReplay() {
    awaitStored();
    long before = stack.questdb().count(TABLE);
    step("Replaying the whole topic");
    stack.connect().replay(connector.name());
    awaitStored();
    step(before + " rows before the replay, " + stack.questdb().count(TABLE) + " after it");
  }

  private void show(String title, String recipe) throws IOException {
    Path file = Path.of("docs/recipes", recipe);
    List<ObjectNode> rows = stack.questdb().sql(Files.readString(file));
    System.out.printf("%n%s (%s)%n", title, file);
    rows.get(0).fieldNames().forEachRemaining(name -> cell(name, rows.get(0).get(name)));
    for (ObjectNode row : rows.subList(Math.max(0, rows.size() - SHOWN_ROWS), rows.size())) {
      System.out.println();
      row.forEach(value -> cell(shown(value), value));
    }
    System.out.println();
  }

  /** QuestDB's round() can give 1.4000000000000001. */
  private static String shown(JsonNode value) {
    return value.isFloatingPointNumber()
        ? String.format(Locale.ROOT, "%.2f", value.asDouble())
        : value.asText();
  }

  private static void cell(String text, JsonNode sample) {
    System.out.print(
        "  "
            + text
            + " ".repeat(Math.max(0, Math.max(16, shown(sample).length()) - text.length())));
  }

  private void showAddresses(long seconds) {
    System.out.printf(
        "%nQuestDB web console  http://%s%nConnect REST API     %s%nKafka broker         %s"
            + " (topic %s)%nServer logs          target/run/demo%n%n",
        stack.questdb().address(), stack.connect().url(), stack.kafka().address(), Sensors.TOPIC);
    step(
        "Streaming readings "
            + (seconds == Long.MAX_VALUE ? "until Ctrl-C" : "for " + seconds + " s"));
  }

  private void awaitStored() {
    until(() -> stack.kafka().committed(connector.name()) >= sent);
    stack.questdb().awaitApplied();
  }

  private void until(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(2))
        .failFast(
            "A task failed: see target/run/demo",
            () -> !stack.connect().failure(connector.name()).isEmpty())
        .until(condition);
  }

  private static void step(String text) {
    System.out.println("==> " + text);
  }
}
