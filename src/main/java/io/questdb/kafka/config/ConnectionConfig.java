package io.questdb.kafka.config;

import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.config.connection.ClientStringParser;
import io.questdb.kafka.config.connection.NativeLibrary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where QuestDB is, whichever way the config says it.
 *
 * @param option the option that gave the address
 */
public record ConnectionConfig(ClientString client, Endpoints endpoints, String option) {
  private static final String VARIABLE = "QDB_CLIENT_CONF";

  static Optional<ConnectionConfig> read(
      Settings settings, Function<String, @Nullable String> environment) {
    String option = settings.isSet(Options.HOST) ? Options.HOST : Options.CLIENT_STRING;
    try {
      NativeLibrary.require();
      ClientString client =
          (option.equals(Options.HOST) ? fromHost(settings) : fromString(settings, environment))
              .completed(login(settings));
      return Optional.of(new ConnectionConfig(client, Endpoints.read(settings, client), option));
    } catch (IllegalArgumentException e) {
      settings.refuse(option, String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  private static Map<String, String> login(Settings settings) {
    Map<String, String> login = new LinkedHashMap<>();
    for (String option :
        List.of(Options.AUTH_USERNAME, Options.AUTH_PASSWORD, Options.AUTH_TOKEN)) {
      if (settings.isSet(option)) {
        login.put(option.substring("auth.".length()), settings.secret(option));
      }
    }
    return login;
  }

  private static ClientString fromString(
      Settings settings, Function<String, @Nullable String> environment) {
    for (String option : List.of(Options.TOKEN, Options.TLS, Options.HTTP_PORT)) {
      String value = settings.text(option);
      if (settings.isSet(option) && !value.equals("false") && !value.equals("9000")) {
        settings.refuse(
            option,
            "it goes with host; with a client string, say it in that string or with the auth.*"
                + " options");
      }
    }
    String text =
        settings.isSet(Options.CLIENT_STRING)
            ? settings.text(Options.CLIENT_STRING)
            : environment.apply(VARIABLE);
    if (text == null || text.isBlank()) {
      throw new IllegalArgumentException(
          "no address is given. Set this option, as in http::addr=localhost:9000; or host, or the"
              + " worker's environment variable "
              + VARIABLE);
    }
    return ClientStringParser.parse(text, environment);
  }

  private static ClientString fromHost(Settings settings) {
    if (settings.isSet(Options.CLIENT_STRING)) {
      throw new IllegalArgumentException("set either this or client.conf.string, not both");
    }
    String host = settings.text(Options.HOST);
    String[] parts = host.split(":", 2);
    if (parts.length == 2 && !parts[1].matches("\\d+")) {
      throw new IllegalArgumentException(
          "it must be host or host:port; URLs and credentials go in client.conf.string");
    }
    boolean usualPort = parts.length == 1 || parts[1].equals("9009") || parts[1].equals("9000");
    boolean tls = settings.flag(Options.TLS);
    if (!tls
        && !settings.isSet(Options.TOKEN)
        && (usualPort || settings.isSet(Options.HTTP_PORT))) {
      String address = parts[0] + ":" + settings.number(Options.HTTP_PORT);
      return new ClientString("http", List.of(address), Map.of(), List.of());
    }
    Map<String, String> keys = new LinkedHashMap<>();
    if (settings.isSet(Options.TOKEN)) {
      keys.put("username", settings.text(Options.USERNAME));
      keys.put("token", settings.text(Options.TOKEN));
    }
    if (tls && settings.text(Options.TLS_VALIDATION_MODE).equalsIgnoreCase("insecure")) {
      keys.put("tls_verify", "unsafe_off");
    }
    return new ClientString(tls ? "tcps" : "tcp", List.of(host), keys, List.of());
  }

  public boolean hasSql() {
    return !client.isTcp() && endpoints.hasSql();
  }

  public boolean isHttpByHost() {
    return option.equals(Options.HOST) && !client.isTcp();
  }

  /** What to add when the address does not answer. */
  public String advice() {
    if (!isHttpByHost()) {
      return "";
    }
    String host = client.addresses().get(0).replaceFirst(":.*", "");
    return " The host option means HTTP: open that port or set http.port. If only TCP is reachable,"
        + " replace host with client.conf.string=tcp::addr="
        + host
        + ":9009; which cannot guarantee delivery.";
  }
}
