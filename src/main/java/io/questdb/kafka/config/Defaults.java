package io.questdb.kafka.config;

/** Whose habits hold where no option says. */
public enum Defaults {
  OWN,

  /** Those of v0.23 of the vendor's connector, which leaves new tables to QuestDB. */
  VENDOR
}
