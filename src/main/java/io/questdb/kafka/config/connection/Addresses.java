package io.questdb.kafka.config.connection;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Which of the configured servers is in use. Rows and SQL must go to the same one. */
public final class Addresses {
  private final List<String> all;
  private final AtomicInteger current = new AtomicInteger();

  public Addresses(List<String> all) {
    this.all = all;
  }

  public String current() {
    return all.get(current.get());
  }

  public void next() {
    current.updateAndGet(index -> (index + 1) % all.size());
  }
}
