package io.questdb.kafka.text;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Says each thing once: to the log in a task, and to the user in a command. */
public final class Warnings {
  /** Producers can choose the names that warnings hold. */
  private static final int MAX_WARNINGS = 10_000;

  private final Set<String> given = new HashSet<>();
  private final Consumer<String> listener;

  public Warnings(Consumer<String> listener) {
    this.listener = listener;
  }

  public void once(String warning) {
    if (given.size() < MAX_WARNINGS && given.add(warning)) {
      listener.accept(warning);
    }
  }
}
