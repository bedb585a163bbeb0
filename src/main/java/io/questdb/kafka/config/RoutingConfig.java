package io.questdb.kafka.config;

/** Which table a row goes to, and which options hold there. */
public record RoutingConfig(
    TableTemplate template,
    boolean autoCreate,
    int maxColumns,
    int maxTables,
    TableOverrides tables) {

  static RoutingConfig read(Settings settings, boolean hasSql) {
    if (!hasSql && !settings.flag(Options.AUTO_CREATE)) {
      settings.refuse(Options.AUTO_CREATE, TableConfig.NEEDS_SQL);
    }
    boolean lines = ValueFormat.of(settings).hasMeasurements;
    TableTemplate template =
        settings
            .parsed(Options.TABLE, TableTemplate::parse)
            .orElseGet(() -> TableTemplate.parse(lines ? "${measurement}" : "${topic}"));
    if (!lines && template.uses(TableTemplate.Source.MEASUREMENT)) {
      settings.refuse(
          Options.TABLE,
          "${measurement} needs value.format=influx. For a field, write ${value.measurement}");
    }
    return new RoutingConfig(
        template,
        settings.flag(Options.AUTO_CREATE),
        (int) settings.number(Options.MAX_COLUMNS),
        (int) settings.number(Options.MAX_TABLES),
        new TableOverrides(settings, hasSql));
  }

  /** Tables with the same options get the same instance. */
  public TableConfig forTable(String name) {
    return tables.forTable(name);
  }
}
