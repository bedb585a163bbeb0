package io.questdb.kafka.schema;

import java.util.Set;

/** QuestDB cannot serve a request now. That says nothing about the records, so they must wait. */
public final class UnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean mayBePermanent;

  public UnavailableException(String reason) {
    this(reason, false);
  }

  private UnavailableException(String reason, boolean mayBePermanent) {
    super(reason);
    this.mayBePermanent = mayBePermanent;
  }

  /** An error that does not show whether it will pass, and so is retried only a few times. */
  public static UnavailableException unexplained(String reason) {
    return new UnavailableException(reason, true);
  }

  /** Whether an HTTP status, from QuestDB or a proxy, says that a later try may work. */
  public static boolean isOutage(int status) {
    return status >= 500
        ? status != 501 && status != 505
        : Set.of(408, 421, 425, 429).contains(status);
  }

  public boolean mayBePermanent() {
    return mayBePermanent;
  }
}
