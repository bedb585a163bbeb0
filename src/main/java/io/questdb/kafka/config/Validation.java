package io.questdb.kafka.config;

import io.questdb.kafka.text.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigValue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks a submitted config, and puts each mistake on its own field. */
public final class Validation {
  private static final Logger LOG = LoggerFactory.getLogger(Validation.class);

  /** A value that a worker's config provider fills in. */
  public static final Pattern PROVIDED = Pattern.compile("\\$\\{[^}:]+:[^}]*}");

  private static final Pattern CONNECT_OPTION =
      Pattern.compile(
          "name|topics|predicates|transforms|(topics|topic|tasks?|connector|errors|config|consumer"
              + "|producer|admin|predicates|transforms|confluent|offsets|qwp)\\..*"
              + "|(key|value|header)\\.converter.*");
  public static final Set<String> CONNECTION =
      Set.of(
          Options.CLIENT_STRING,
          Options.HOST,
          Options.HTTP_PORT,
          Options.USERNAME,
          Options.TOKEN,
          Options.TLS,
          Options.AUTH_USERNAME,
          Options.AUTH_PASSWORD,
          Options.AUTH_TOKEN,
          Options.HTTP_PATH,
          Options.SQL_URL);

  private Validation() {}

  /**
   * Checks the config.
   *
   * @param jqCheck throws IllegalArgumentException for a program that cannot run
   * @param probe tries a connection, and says what is wrong with it
   */
  public static List<ConfigValue> check(
      Map<String, String> config,
      Function<String, @Nullable String> environment,
      Function<String, ?> jqCheck,
      Function<ConnectionConfig, Optional<String>> probe) {
    // What a config provider has yet to fill in cannot be judged here. The task checks it.
    Map<String, String> known = new HashMap<>(config);
    known.values().removeIf(value -> value != null && PROVIDED.matcher(value).find());
    boolean addressKnown =
        CONNECTION.stream().allMatch(name -> known.containsKey(name) == config.containsKey(name));

    if (config.get(Options.REGISTRY_URL) != null) {
      // Other options depend on whether there is a registry, wherever it may be.
      known.putIfAbsent(Options.REGISTRY_URL, "http://provided");
    }
    Settings settings = new Settings(known);
    Optional<SinkConfig> parsed = SinkConfig.read(settings, environment);
    config.keySet().forEach(name -> checkName(name, settings));
    settings.parsed(Options.VALUE_JQ, jqCheck);
    if (addressKnown
        && settings.flag(Options.VALIDATE_CONNECTION)
        && !settings.isLeftToVendor(Options.VALIDATE_CONNECTION)) {
      parsed.map(SinkConfig::connection).ifPresent(c -> checkConnection(c, probe, settings));
    }
    return settings.values().stream()
        .map(v -> addressKnown || !CONNECTION.contains(v.name()) ? v : new ConfigValue(v.name()))
        .toList();
  }

  private static void checkConnection(
      ConnectionConfig connection,
      Function<ConnectionConfig, Optional<String>> probe,
      Settings settings) {
    String skip = " To submit the config anyway, set validate.connection=false.";
    probe.apply(connection).ifPresent(fault -> settings.refuse(connection.option(), fault + skip));
  }

  /** Whether the name is one of this connector's own options. */
  public static boolean isOption(String name) {
    return Options.definition().names().contains(name)
        || name.startsWith(SinkConfig.ENRICHMENT)
        || TableOverrides.isKey(name);
  }

  private static void checkName(String name, Settings settings) {
    if (isOption(name) || CONNECT_OPTION.matcher(name).matches()) {
      return;
    }
    Text.nearest(name, Options.definition().names())
        .map(meant -> "there is no such option; did you mean " + meant + "?")
        .or(
            () ->
                name.startsWith(TableOverrides.PREFIX)
                    ? TableOverrides.mistake(name)
                    : Optional.empty())
        .ifPresentOrElse(
            mistake -> settings.refuse(name, mistake),
            () ->
                LOG.warn("{} is not an option of this connector and is ignored", Text.quote(name)));
  }
}
