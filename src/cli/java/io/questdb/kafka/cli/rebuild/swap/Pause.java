package io.questdb.kafka.cli.rebuild.swap;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.questdb.kafka.cli.client.ConnectApi;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Stops and resumes the connector, or asks the user to where there is no REST API. */
public final class Pause {
  private static final Duration BY_API = Duration.ofMinutes(2);
  private static final Duration BY_HAND = Duration.ofMinutes(15);

  private final Connector connector;
  private final ConnectApi connect;
  private final BooleanSupplier isConsuming;
  private final Terminal terminal;
  private final String path;

  public Pause(
      Connector connector, ConnectApi connect, BooleanSupplier isConsuming, Terminal terminal) {
    this.connector = connector;
    this.connect = connect;
    this.isConsuming = isConsuming;
    this.terminal = terminal;
    path = ConnectApi.path(connector.name());
  }

  /** A paused task may still have a request under way. A stopped one has left its group. */
  public void begin() {
    if (connector.isRegistered()) {
      connect.require("PUT", path + "/stop", null);
    } else if (isConsuming.getAsBoolean()) {
      terminal.err.println(
          "The new table is nearly full. Stop connector "
              + Text.quote(connector.name())
              + " now, and leave it stopped until this command ends.");
    }
    Duration patience = connector.isRegistered() ? BY_API : BY_HAND;
    if (!await(patience, "Waiting for the connector to stop", this::holds)) {
      throw new CliException(
          "The connector has not stopped in "
              + patience.toMinutes()
              + " minutes, so the old table stays");
    }
  }

  public boolean holds() {
    return (!connector.isRegistered() || taskStates().isEmpty()) && !isConsuming.getAsBoolean();
  }

  /** Tasks start anew, also those that had failed. */
  public void end() {
    if (connector.isRegistered()) {
      connect.require("PUT", path + "/resume", null);
    }
  }

  /** What the user must yet do for the connector to run. */
  public Optional<String> awaitRunning() {
    if (!connector.isRegistered()) {
      return Optional.of("Start the connector again, with this config.");
    }
    await(
        BY_API,
        "Waiting for the connector to start",
        () -> !taskStates().isEmpty() && !taskStates().contains("UNASSIGNED"));
    return taskStates().equals(Set.of("RUNNING"))
        ? Optional.empty()
        : Optional.of("The connector's tasks are not all running. Run status.");
  }

  private Set<String> taskStates() {
    return Set.copyOf(
        connect.require("GET", path + "/status", null).path("tasks").findValuesAsText("state"));
  }

  private boolean await(Duration patience, String reason, BooleanSupplier condition) {
    for (long start = System.nanoTime();
        System.nanoTime() - start < patience.toNanos();
        LockSupport.parkNanos(MILLISECONDS.toNanos(100))) {
      if (condition.getAsBoolean()) {
        terminal.endProgress();
        return true;
      }
      terminal.progress(() -> reason);
    }
    return false;
  }
}
