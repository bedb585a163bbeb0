package io.questdb.kafka.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** A connector's options, parsed and checked. */
public record SinkConfig(
    ConnectionConfig connection,
    RoutingConfig routing,
    FieldConfig fields,
    DeliveryConfig delivery,
    ChainConfig chain) {

  static final String ENRICHMENT = "enrichment.";

  /** Parses a config, or throws a {@link ConfigException} that lists its mistakes. */
  public static SinkConfig of(Map<String, String> config) {
    Settings settings = new Settings(config);
    Optional<SinkConfig> parsed = read(settings, System::getenv);
    List<String> mistakes = settings.mistakes();
    if (!mistakes.isEmpty()) {
      throw new ConfigException(String.join("\n", mistakes));
    }
    return parsed.orElseThrow();
  }

  /** Empty without a usable address. Mistakes are left in the settings. */
  static Optional<SinkConfig> read(
      Settings settings, Function<String, @Nullable String> environment) {
    for (String name : settings.given().keySet()) {
      if (name.startsWith(ENRICHMENT)) {
        settings.refuse(
            name,
            "the vendor's enrichment is not supported, and rows would differ without it. Remove the"
                + " option, and add the fields with a transform or value.jq, or join them in SQL");
      }
    }
    Optional<ConnectionConfig> connection = ConnectionConfig.read(settings, environment);
    RoutingConfig routing =
        RoutingConfig.read(settings, connection.map(ConnectionConfig::hasSql).orElse(true));
    FieldConfig fields = FieldConfig.read(settings);

    return connection.map(
        c ->
            new SinkConfig(
                c, routing, fields, DeliveryConfig.read(settings, c), ChainConfig.read(settings)));
  }
}
