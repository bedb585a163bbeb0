package io.questdb.kafka.config;

import io.questdb.client.Sender;
import io.questdb.client.cutlass.line.LineSenderException;
import io.questdb.client.impl.ConfStringParser;
import io.questdb.client.std.str.StringSink;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A questdb-client configuration string. It holds secrets, so no message here repeats its text. */
public final class ClientString {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\$|\\$\\{([^}]*)(}?)");
  private static final Pattern ADDRESS = Pattern.compile("[\\w.-]+(:\\d{1,5})?");
  private static final String EXAMPLE = "http::addr=localhost:9000;";
  private static final Map<String, String> ALIASES = Map.of("user", "username", "pass", "password");
  private static final Set<String> SECRETS = Set.of("password", "token", "tls_roots_password");
  private static final Set<String> KEYS =
      Set.of(
          "addr",
          "username",
          "password",
          "token",
          "token_x",
          "token_y",
          "tls_verify",
          "tls_roots",
          "tls_roots_password",
          "protocol_version",
          "retry_timeout",
          "request_timeout",
          "request_min_throughput",
          "auto_flush",
          "auto_flush_rows",
          "auto_flush_interval",
          "auto_flush_bytes",
          "init_buf_size",
          "max_buf_size",
          "max_name_len");

  private final String scheme;
  private final List<String> addresses;
  private final Map<String, String> settings;

  ClientString(String scheme, List<String> addresses, Map<String, String> settings) {
    this.scheme = scheme;
    this.addresses = addresses.stream().map(this::withPort).toList();
    this.settings = settings;
    if (addresses.isEmpty()) {
      throw new IllegalArgumentException("addr is missing, as in " + EXAMPLE);
    }
    if (isTcp() && addresses.size() > 1) {
      throw new IllegalArgumentException("TCP takes one addr; failover needs http::");
    }
    if (settings.containsKey("username") && !isTcp() && !settings.containsKey("password")) {
      throw new IllegalArgumentException("username is set, but password is not");
    }
    if (!isTls() && (settings.containsKey("tls_verify") || settings.containsKey("tls_roots"))) {
      throw new IllegalArgumentException(
          "tls_verify and tls_roots need TLS: start the string with "
              + scheme
              + "s::, or remove them");
    }
    try {
      Sender.builder(render(this.addresses, settings));
    } catch (LineSenderException e) {
      // The client quotes the values of its keys, where a stray piece of a secret can end up.
      throw new IllegalArgumentException(
          withoutSecrets(String.valueOf(e.getMessage()).replaceAll("value=[^,\\]]*", "value=?")));
    }
  }

  static ClientString parse(String text, Function<String, @Nullable String> environment) {
    String expanded = expand(text, environment).strip();
    if (expanded.matches("(?s)wss?::.*")) {
      throw new IllegalArgumentException("WebSocket (ws::) is not supported; use " + EXAMPLE);
    }
    StringSink word = new StringSink();
    int at = ConfStringParser.of(expanded, word);
    String scheme = word.toString();
    if (at < 0 || !scheme.matches("https?|tcps?")) {
      throw new IllegalArgumentException(
          "it must start with http::, https::, tcp:: or tcps::, as in " + EXAMPLE);
    }
    List<String> addresses = new ArrayList<>();
    Map<String, String> settings = new LinkedHashMap<>();
    for (int pair = 1; ConfStringParser.hasNext(expanded, at); pair++) {
      at = ConfStringParser.nextKey(expanded, at, word);
      String key = ALIASES.getOrDefault(word.toString(), word.toString());
      at = ConfStringParser.value(expanded, at, word);
      if (at < 0) {
        throw new IllegalArgumentException(
            "entry " + pair + " is not key=value; (no spaces, and ;; for a ; inside a value)");
      } else if (key.equals("addr")) {
        addresses.add(word.toString());
      } else if (KEYS.contains(key)) {
        settings.put(key, word.toString());
      } else {
        refuseIfMisspelt(key, pair);
      }
    }
    return new ClientString(scheme, addresses, settings);
  }

  private static void refuseIfMisspelt(String key, int pair) {
    String meant = Text.nearest(key, KEYS).orElse(null);
    if (meant != null) {
      throw new IllegalArgumentException(
          "the key of entry " + pair + " is unknown; did you mean " + meant + "?");
    }
  }

  private static String expand(String text, Function<String, @Nullable String> environment) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            found -> {
              String name = found.group(1);
              if (name == null) {
                return "\\$";
              }
              if (found.group(2).isEmpty() || !name.matches("[A-Za-z_]\\w*")) {
                throw new IllegalArgumentException(
                    "a ${...} names neither an environment variable nor a value that a config"
                        + " provider of this worker has; write $$ for a literal $");
              }
              String value = environment.apply(name);
              if (value == null) {
                throw new IllegalArgumentException(
                    "the worker's environment has no variable " + name);
              }
              return Matcher.quoteReplacement(value);
            });
  }

  private String withPort(String address) {
    if (!ADDRESS.matcher(address).matches()) {
      throw new IllegalArgumentException(
          "an address must be a host name or an IPv4 address with an optional port, such as"
              + " localhost:9000");
    }
    return address.contains(":") ? address : address + (isTcp() ? ":9009" : ":9000");
  }

  public boolean isTcp() {
    return scheme.startsWith("tcp");
  }

  public boolean isTls() {
    return scheme.endsWith("s");
  }

  /** Each is host:port. */
  public List<String> addresses() {
    return addresses;
  }

  public @Nullable TrustedRoots roots() {
    String path = settings.get("tls_roots");
    return path == null ? null : new TrustedRoots(path, settings.get("tls_roots_password"));
  }

  public @Nullable String get(String key) {
    return settings.get(key);
  }

  /** Empty if the key is absent, or is a word such as {@code off} or {@code auto}. */
  public OptionalInt number(String key) {
    String digits = settings.getOrDefault(key, "").replace("_", "");
    return digits.matches("\\d+") ? OptionalInt.of(Integer.parseInt(digits)) : OptionalInt.empty();
  }

  /** The string for a Sender that only carries bytes: the task batches, retries and fails over. */
  public String forSender(String address) {
    Map<String, String> own = new LinkedHashMap<>(settings);
    own.put("protocol_version", "1");
    if (!isTcp()) {
      own.keySet().removeIf(key -> key.startsWith("auto_flush"));
      own.put("auto_flush", "off");
      own.put("retry_timeout", "0");
      own.put("max_buf_size", String.valueOf(1 << 30));
    }
    return render(List.of(address), own);
  }

  /** For text that a server or a library wrote. */
  public String withoutSecrets(String text) {
    String clean = text;
    for (String key : SECRETS) {
      String secret = settings.getOrDefault(key, "");
      clean = secret.isEmpty() ? clean : clean.replace(secret, "[hidden]");
    }
    return clean;
  }

  private String render(List<String> targets, Map<String, String> values) {
    StringBuilder text = new StringBuilder(scheme).append("::");
    targets.forEach(address -> text.append("addr=").append(address).append(';'));
    values.forEach((k, v) -> text.append(k).append('=').append(v.replace(";", ";;")).append(';'));
    return text.toString();
  }

  @Override
  public String toString() {
    return scheme + "://" + String.join(",", addresses);
  }
}
