package io.questdb.kafka.config;

/** What new tables look like where no option says. */
public enum Defaults {
  OWN,
  /** Without SQL, QuestDB creates the tables: a column {@code timestamp}, LONGs and no DEDUP. */
  SERVER
}
