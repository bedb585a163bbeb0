package io.questdb.kafka.row;

import org.apache.kafka.connect.errors.DataException;

/** Why a record cannot be stored. The message is the whole story, so there is no stack trace. */
public final class Rejection extends DataException {
  private static final long serialVersionUID = 1;

  private final boolean faultOfTable;

  public Rejection(String reason) {
    this(reason, false);
  }

  private Rejection(String reason, boolean faultOfTable) {
    super(reason);
    this.faultOfTable = faultOfTable;
  }

  /**
   * No record can go to the table as it is, so this must fail the task and not be dead-lettered.
   */
  static Rejection ofTable(String reason) {
    return new Rejection(reason, true);
  }

  public boolean isFaultOfTable() {
    return faultOfTable;
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
