package io.questdb.kafka.delivery.checkpoint;

import java.util.Set;

/** Whether a task's claims are taken to hold. Times are readings of the task's clock. */
sealed interface AuditState {
  /**
   * They held at the last audit, and spot checks have agreed since.
   *
   * @param samples what the next spot check looks for: the task's newest transaction as of the last
   *     check, and as of each silence since
   */
  record Trusted(Set<Transaction> samples) implements AuditState {}

  /**
   * The server may have gone back, so an audit is due.
   *
   * @param afterOutage whether it was out of reach while the task ran
   */
  record Doubted(long auditAt, boolean afterOutage) implements AuditState {}

  /**
   * The server answers, but audits fail. Rows and checkpoints are written meanwhile.
   *
   * @param since in milliseconds of the epoch
   */
  record Failing(Doubted retry, int failures, long since) implements AuditState {}
}
