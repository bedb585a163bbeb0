package io.questdb.kafka.config;

/** Which defaults apply to the options that are not set. */
public enum Defaults {
  OWN,

  /** Those of v0.23 of the vendor's connector, which leaves new tables to QuestDB. */
  VENDOR
}
