package io.questdb.kafka.config;

/** Which table a row goes to, and which options hold there. */
public record RoutingConfig(
    TableTemplate template, boolean autoCreate, int maxColumns, int maxTables, TableConfig shared) {

  static RoutingConfig read(Settings settings, boolean hasSql) {
    if (!hasSql && !settings.flag(Options.AUTO_CREATE)) {
      settings.refuse(Options.AUTO_CREATE, TableConfig.NEEDS_SQL);
    }
    return new RoutingConfig(
        settings
            .parsed(Options.TABLE, TableTemplate::parse)
            .orElseGet(() -> TableTemplate.parse("${topic}")),
        settings.flag(Options.AUTO_CREATE),
        (int) settings.number(Options.MAX_COLUMNS),
        (int) settings.number(Options.MAX_TABLES),
        TableConfig.read(settings, hasSql ? Defaults.OWN : Defaults.SERVER));
  }

  public TableConfig forTable(String name) {
    return shared;
  }
}
