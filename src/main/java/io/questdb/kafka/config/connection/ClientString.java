package io.questdb.kafka.config.connection;

import static java.util.stream.Collectors.joining;

import io.questdb.client.Sender;
import io.questdb.client.cutlass.line.LineSenderException;
import java.security.KeyStore;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A questdb-client configuration. It holds secrets, so no message here repeats its text. */
public final class ClientString {
  static final String EXAMPLE = "http::addr=localhost:9000;";
  static final Set<String> SECRETS = Set.of("password", "token", "tls_roots_password");

  private static final Pattern ADDRESS = Pattern.compile("[\\w.-]+(:\\d{1,5})?");
  private static final List<String> LOGIN = List.of("username", "password", "token");
  private static final List<String> HTTP_ONLY =
      List.of(
          "retry_timeout",
          "request_timeout",
          "request_min_throughput",
          "auto_flush_rows",
          "auto_flush_interval");

  /** The client's default, and the least that holds a challenge of TCP authentication. */
  private static final int TCP_BUFFER = 64 << 10;

  private static final int MIN_TCP_AUTH_BUFFER = 513;

  /** A shorter secret may be part of an ordinary word, which must stay readable. */
  private static final int UNMISTAKABLE_SECRET = 12;

  private final String scheme;
  private final List<String> addresses;
  private final Map<String, String> settings;
  private final List<String> warnings;

  public ClientString(
      String scheme, List<String> addresses, Map<String, String> settings, List<String> warnings) {
    this.scheme = scheme;
    this.addresses = addresses.stream().map(this::withPort).distinct().toList();
    this.settings = settings;
    this.warnings = warnings;
    if (addresses.isEmpty()) {
      throw new IllegalArgumentException("addr is missing, as in " + EXAMPLE);
    } else if (!isTls()
        && (settings.containsKey("tls_verify") || settings.containsKey("tls_roots"))) {
      throw new IllegalArgumentException(
          "tls_verify and tls_roots need TLS: start the string with "
              + scheme
              + "s::, or remove them");
    } else if (isTcp()) {
      checkTcp();
    }
  }

  /** The client finds these only when it connects. */
  private void checkTcp() {
    if (addresses.size() > 1) {
      throw new IllegalArgumentException("TCP takes one addr; failover needs http::");
    }
    for (String key : HTTP_ONLY) {
      if (settings.containsKey(key)) {
        throw new IllegalArgumentException("TCP has no " + key + ": remove it, or use http::");
      }
    }
    int buffer = number("init_buf_size").orElse(number("auto_flush_bytes").orElse(TCP_BUFFER));
    if ("off".equalsIgnoreCase(settings.get("auto_flush"))) {
      throw new IllegalArgumentException("TCP has no auto_flush=off: remove it, or use http::");
    } else if (number("max_buf_size").orElse(buffer) != buffer) {
      throw new IllegalArgumentException("a TCP buffer does not grow: remove max_buf_size");
    } else if (settings.containsKey("username") && buffer < MIN_TCP_AUTH_BUFFER) {
      throw new IllegalArgumentException("init_buf_size is too small for TCP authentication");
    }
  }

  /** Adds the credentials of the {@code auth.*} options, and checks the result. */
  public ClientString completed(Map<String, String> login) {
    if (!login.isEmpty() && isTcp()) {
      throw new IllegalArgumentException(
          "the auth.* options are for HTTP. TCP takes username and token in this string");
    }
    Map<String, String> all = new LinkedHashMap<>(settings);
    login.forEach(
        (key, value) -> {
          if (all.put(key, value) != null) {
            throw new IllegalArgumentException(
                key + " is set both here and by auth." + key + "; keep one");
          }
        });
    ClientString whole = new ClientString(scheme, addresses, all, warnings);
    whole.check();
    return whole;
  }

  private void check() {
    if (!isTcp() && settings.containsKey("username") != settings.containsKey("password")) {
      throw new IllegalArgumentException(
          "a username and a password go together, and only one is set");
    } else if (!isTcp() && !settings.getOrDefault("token", "").matches("[ -~]*")) {
      throw new IllegalArgumentException(
          "the token holds a line break or another character that HTTP cannot carry");
    } else if (settings.containsKey("tls_roots_password") && !settings.containsKey("tls_roots")) {
      throw new IllegalArgumentException("tls_roots_password is set, but tls_roots is not");
    }
    TrustedRoots roots = roots();
    if (roots != null && !"unsafe_off".equals(settings.get("tls_verify"))) {
      KeyStore unused = roots.load();
    }
    try {
      builder(addresses, settings);
    } catch (LineSenderException e) {
      // The client quotes the values of its keys, where a stray piece of a secret can end up.
      throw new IllegalArgumentException(
          withoutSecrets(String.valueOf(e.getMessage()).replaceAll("value=[^,\\]]*", "value=?")));
    }
  }

  private String withPort(String address) {
    if (!ADDRESS.matcher(address).matches()) {
      throw new IllegalArgumentException(
          "an address must be a host name or an IPv4 address with an optional port, such as"
              + " localhost:9000. A proxy's prefix goes in http.path");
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

  /** What the string asks for and does not get. */
  public List<String> warnings() {
    return warnings;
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

  /** Empty if the server decides. Over TCP it cannot be asked, so the default there is 1. */
  public OptionalInt protocolVersion() {
    OptionalInt given = number("protocol_version");
    return given.isEmpty() && isTcp() ? OptionalInt.of(1) : given;
  }

  /**
   * A Sender that only carries bytes: the task batches, retries and fails over. The caller adds the
   * {@link #roots}, which the client reads only from a keystore.
   */
  public Sender.LineSenderBuilder forSender(String address) {
    Map<String, String> own = new LinkedHashMap<>(settings);
    own.put("protocol_version", "1");
    if (!isTcp()) {
      own.keySet().removeIf(key -> key.startsWith("auto_flush"));
      own.put("auto_flush", "off");
      own.put("retry_timeout", "0");
      own.put("max_buf_size", String.valueOf(1 << 30));
    }
    return builder(List.of(address), own);
  }

  /** HTTP credentials go round the string's syntax, which cannot hold every character. */
  private Sender.LineSenderBuilder builder(List<String> targets, Map<String, String> values) {
    StringBuilder text = new StringBuilder(scheme).append("::");
    targets.forEach(address -> text.append("addr=").append(address).append(';'));
    values.forEach(
        (key, value) -> {
          if (!key.startsWith("tls_roots") && (isTcp() || !LOGIN.contains(key))) {
            text.append(key).append('=').append(value.replace(";", ";;")).append(';');
          }
        });
    Sender.LineSenderBuilder builder = Sender.builder(text);
    if (!isTcp() && values.containsKey("username")) {
      builder.httpUsernamePassword(values.get("username"), values.get("password"));
    }
    return !isTcp() && values.containsKey("token")
        ? builder.httpToken(values.get("token"))
        : builder;
  }

  /** For text that a server or a library wrote. */
  public String withoutSecrets(String text) {
    String secrets =
        SECRETS.stream()
            .map(key -> settings.getOrDefault(key, ""))
            .filter(secret -> !secret.isEmpty())
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(
                secret ->
                    secret.length() >= UNMISTAKABLE_SECRET
                        ? Pattern.quote(secret)
                        : "(?<![\\p{L}\\p{N}])" + Pattern.quote(secret) + "(?![\\p{L}\\p{N}])")
            .collect(joining("|"));
    return secrets.isEmpty() ? text : text.replaceAll(secrets, "[hidden]");
  }

  @Override
  public String toString() {
    return scheme + "://" + String.join(",", addresses);
  }
}
