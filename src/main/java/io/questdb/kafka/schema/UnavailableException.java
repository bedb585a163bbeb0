package io.questdb.kafka.schema;

import java.util.Set;

/** A server cannot answer now. That says nothing about the records, so they must wait. */
public final class UnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean mayBePermanent;
  private final boolean isRegistry;

  public UnavailableException(String reason) {
    this(reason, false, false);
  }

  private UnavailableException(String reason, boolean mayBePermanent, boolean isRegistry) {
    super(reason);
    this.mayBePermanent = mayBePermanent;
    this.isRegistry = isRegistry;
  }

  /** An error that does not show whether it will pass, and so is retried only a few times. */
  public static UnavailableException unexplained(String reason) {
    return new UnavailableException(reason, true, false);
  }

  public static UnavailableException ofRegistry(String reason) {
    return new UnavailableException(reason, false, true);
  }

  /** Whether an HTTP status, from QuestDB or a proxy, says that a later try may work. */
  public static boolean isOutage(int status) {
    return status >= 500
        ? status != 501 && status != 505
        : Set.of(408, 421, 425, 429).contains(status);
  }

  /** Whether the server is the schema registry, and not QuestDB. */
  public boolean isRegistry() {
    return isRegistry;
  }

  public boolean mayBePermanent() {
    return mayBePermanent;
  }
}
