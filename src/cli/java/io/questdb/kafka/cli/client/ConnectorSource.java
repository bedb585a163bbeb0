package io.questdb.kafka.cli.client;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.Validation;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a connector, and say how to reach its QuestDB from here. */
public final class ConnectorSource {

  private static final String SUPPLY =
      " To supply a secret here, put it in a variable and add --set 'OPTION=${env:VARIABLE}'";

  @Parameters(
      index = "0",
      paramLabel = "CONNECTOR",
      description = "A connector's name, or a config file.")
  public String name = "";

  @Mixin public ConnectApi connect = new ConnectApi();

  @Option(
      names = "--questdb",
      paramLabel = "HOST:PORT",
      description =
          "QuestDB's HTTP address, or a client string, where the config's is out of reach.")
  @Nullable String questdb;

  @Option(
      names = "--set",
      paramLabel = "OPTION=VALUE",
      description =
          "Replaces an option for this command, such as a secret that only the worker has.")
  Map<String, String> replaced = new LinkedHashMap<>();

  public boolean isFile() {
    return Files.isRegularFile(Path.of(name));
  }

  /** As they were submitted, with no secret filled in. */
  public Map<String, String> submitted() throws IOException {
    Map<String, String> options =
        isFile()
            ? ConfigFile.read(Path.of(name))
            : ConfigFile.options(connect.require("GET", ConnectApi.path(name) + "/config", null));
    if (!options.getOrDefault("connector.class", "QuestDBSink").contains("QuestDBSink")) {
      throw new CliException("Connector " + Text.quote(name) + " is not a QuestDB sink");
    }
    return options;
  }

  public Connector load() throws IOException {
    Map<String, String> options = submitted();
    options.putAll(replaced);
    if (questdb != null) {
      redirect(options, questdb);
    }
    options.replaceAll(ConnectorSource::resolve);
    SinkConfig config;
    try {
      config = ConfigFile.check(options, false);
    } catch (CliException e) {
      throw String.valueOf(e.getMessage()).contains("environment")
          ? new CliException(
              e.getMessage()
                  + ". Here that is this shell's environment: export it, or use --questdb")
          : e;
    }
    if (!config.connection().hasSql()) {
      throw new CliException(
          "This command needs SQL, which the config rules out. Give QuestDB's HTTP address with"
              + " --questdb");
    }
    return new Connector(
        isFile() ? options.getOrDefault("name", "") : name, options, config, !isFile());
  }

  /** The worker's own clients and their secrets play no part here. */
  private static String resolve(String option, String value) {
    if (option.matches("(consumer|producer|admin)\\.override\\..*")
        || !Validation.PROVIDED.matcher(value).find()) {
      return value;
    }
    String resolved;
    try {
      resolved = ConfigFile.resolve(Map.of(option, value)).getOrDefault(option, value);
    } catch (KafkaException absentHere) {
      resolved = value;
    }
    if (resolved.equals(value)) {
      throw new CliException(
          option
              + " comes from one of the worker's config providers, and its value is not to be had"
              + " here."
              + SUPPLY.replace("OPTION", option));
    }
    return resolved;
  }

  private static void redirect(Map<String, String> options, String address) {
    String old = options.getOrDefault(Options.CLIENT_STRING, "");
    options
        .keySet()
        .removeAll(List.of(Options.HOST, Options.HTTP_PORT, Options.TOKEN, Options.TLS));
    options.computeIfPresent(Options.SQL_URL, (option, url) -> url.startsWith("/") ? url : null);
    String[] parts = address.split("://", 2);
    String scheme =
        parts.length == 2 ? parts[0] : old.matches("(?s)(https|wss)::.*") ? "https" : "http";
    String keys =
        old.matches("(?s)(http|ws)s?::.*")
            ? old.replaceFirst("^\\w+::", ";").replaceAll("(?<=;)addr=[^;]*;?", "").substring(1)
            : "";
    options.put(
        Options.CLIENT_STRING,
        address.contains("::")
            ? address
            : scheme + "::addr=" + parts[parts.length - 1].replaceFirst("/$", "") + ";" + keys);
  }
}
