package io.questdb.kafka.config.connection;

import io.questdb.client.impl.ConfStringParser;
import io.questdb.client.std.str.StringSink;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a client string's text, and notes what it leaves unused. No message repeats a value. */
public final class ClientStringParser {
  private static final Map<String, String> ALIASES = Map.of("user", "username", "pass", "password");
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

  /** The task does the batching and retrying that these would ask of the client. */
  private static final Set<String> OVERRIDDEN =
      Set.of("retry_timeout", "auto_flush", "max_buf_size");

  /** The keys of QuestDB's WebSocket protocol, and those whose values have other forms there. */
  private static final Pattern WEBSOCKET_KEY =
      Pattern.compile(
          "(sf|reconnect|failover|sender|query|compression|catch_up|poison|durable_ack)(_\\w+)?|on_\\w+_error|\\w+_inbox_capacity"
              + "|(acquire|auth|idle)_timeout_ms|(init|max)_buf_size|initial_(connect_retry|credit)"
              + "|max_(background_drainers|batch_rows|datagram_size|frame_rejections|lifetime_ms)"
              + "|auto_flush_bytes|buffer_pool_size|client_id|close_flush_timeout_millis|connect_timeout|drain_orphans"
              + "|housekeeper_interval_ms|lazy_connect|target|transaction|zone");

  private final List<String> addresses = new ArrayList<>();
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private boolean websocket;

  /** An unknown key after a secret may be the rest of that secret, cut off at a semicolon. */
  private boolean followsSecret;

  private ClientStringParser() {}

  public static ClientString parse(String text, Function<String, @Nullable String> environment) {
    return new ClientStringParser().read(Variables.expand(text, environment).strip());
  }

  private ClientString read(String text) {
    StringSink word = new StringSink();
    int at = ConfStringParser.of(text, word);
    String scheme = word.toString();
    if (at < 0 || !scheme.matches("(http|tcp|ws)s?")) {
      throw new IllegalArgumentException(
          "it must start with http::, https::, tcp:: or tcps::, as in " + ClientString.EXAMPLE);
    }
    websocket = scheme.startsWith("ws");
    if (websocket) {
      warnings.add(
          "A "
              + scheme
              + ":: address is written to over HTTP. The keys and qwp.* options that only the"
              + " WebSocket protocol has are ignored");
    }
    for (int entry = 1; ConfStringParser.hasNext(text, at); entry++) {
      at = ConfStringParser.nextKey(text, at, word);
      String key = ALIASES.getOrDefault(word.toString(), word.toString());
      at = ConfStringParser.value(text, at, word);
      if (at < 0) {
        throw new IllegalArgumentException(
            "entry "
                + entry
                + " is not key=value; (no spaces or line breaks, and ;; for a ; inside a value)."
                + " The options auth.password and auth.token take any secret as it is");
      }
      take(entry, key, word.toString());
    }
    return new ClientString(scheme.replaceFirst("^ws", "http"), addresses, settings, warnings);
  }

  private void take(int entry, String key, String value) {
    if (websocket && WEBSOCKET_KEY.matcher(key).matches()) {
      return;
    } else if (!KEYS.contains(key)) {
      Text.nearest(key, KEYS)
          .ifPresent(
              meant -> {
                throw new IllegalArgumentException(
                    "the key of entry " + entry + " is unknown; did you mean " + meant + "?");
              });
      boolean showable = !followsSecret || key.matches("[a-z]+(_[a-z]+)+");
      warnIgnored(showable ? Text.quote(key) : "of entry " + entry);
      return;
    }
    followsSecret = ClientString.SECRETS.contains(key);
    if (key.equals("addr")) {
      Arrays.stream(value.split(",", -1)).map(String::strip).forEach(addresses::add);
    } else {
      settings.put(key, value);
    }
    if (OVERRIDDEN.contains(key)) {
      warnIgnored(Text.quote(key));
    }
  }

  private void warnIgnored(String key) {
    warnings.add("The client string's key " + key + " is ignored");
  }
}
