package io.questdb.kafka.cli.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.QuestDBSinkConnector;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.Validation;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigTransformer;
import org.apache.kafka.common.config.provider.ConfigProvider;
import org.apache.kafka.common.config.provider.DirectoryConfigProvider;
import org.apache.kafka.common.config.provider.EnvVarConfigProvider;
import org.apache.kafka.common.config.provider.FileConfigProvider;

/** Reads a connector's config, as REST JSON or as properties. No error here quotes its text. */
public final class ConfigFile {
  private ConfigFile() {}

  public static Map<String, String> read(Path file) throws IOException {
    Map<String, String> config = new LinkedHashMap<>();
    String text = text(file);
    if (!text.stripLeading().startsWith("{")) {
      properties(file).forEach((name, value) -> config.put(name.toString(), value.toString()));
      return config;
    }
    try {
      JsonNode body = Terminal.JSON.readTree(text);
      config.putAll(options(body.has("config") ? body.get("config") : body));
      if (body.has("name")) {
        config.putIfAbsent("name", body.get("name").asText());
      }
      return config;
    } catch (JsonProcessingException e) {
      throw new CliException(
          file
              + " is not valid JSON"
              + (e.getLocation() == null ? "" : ", at line " + e.getLocation().getLineNr()));
    }
  }

  public static Map<String, String> options(JsonNode config) {
    Map<String, String> options = new LinkedHashMap<>();
    config.properties().stream()
        .filter(option -> !option.getValue().isNull())
        .forEach(option -> options.put(option.getKey(), option.getValue().asText()));
    return options;
  }

  static Properties properties(Path file) {
    try {
      Properties properties = new Properties();
      properties.load(new StringReader(text(file)));
      return properties;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(Path file) throws IOException {
    return Files.readString(file).replaceFirst("^\ufeff", "");
  }

  /** Fills in Kafka's own config providers, under the names that they usually have. */
  public static Map<String, String> resolve(Map<String, String> config) {
    Map<String, ConfigProvider> providers =
        Map.of(
            "file",
            new FileConfigProvider(),
            "env",
            new EnvVarConfigProvider(),
            "directory",
            new DirectoryConfigProvider());
    providers.values().forEach(provider -> provider.configure(Map.of()));
    return new ConfigTransformer(providers).transform(config).data();
  }

  /**
   * Throws for what a worker would answer with 400. Offline, the address may be absent, or need
   * what only the worker has.
   */
  public static SinkConfig check(Map<String, String> options, boolean offline) {
    Map<String, String> config = new HashMap<>(options);
    config.put(Options.VALIDATE_CONNECTION, "false");
    if (offline) {
      try {
        return check(config, false);
      } catch (CliException | ConfigException e) {
        if (Validation.CONNECTION.stream()
                .noneMatch(
                    name ->
                        config.getOrDefault(name, "").contains("${")
                            || config.getOrDefault(name, "").contains("tls_roots"))
            && (config.containsKey(Options.CLIENT_STRING) || config.containsKey(Options.HOST))) {
          throw e;
        }
        boolean tcp = config.getOrDefault(Options.CLIENT_STRING, "").startsWith("tcp");
        config
            .keySet()
            .removeIf(
                name -> Validation.CONNECTION.contains(name) && !"none".equals(config.get(name)));
        config.put(Options.CLIENT_STRING, (tcp ? "tcp" : "http") + "::addr=localhost;");
      }
    }
    List<String> mistakes =
        new QuestDBSinkConnector()
            .validate(config).configValues().stream()
                .flatMap(value -> value.errorMessages().stream())
                .toList();
    if (!mistakes.isEmpty()) {
      throw new CliException(String.join("; ", mistakes));
    }
    return SinkConfig.of(config);
  }
}
