package io.questdb.kafka.config;

import io.questdb.kafka.config.connection.ClientString;

/**
 * Where QuestDB's HTTP API is at an address.
 *
 * @param prefix what a proxy puts before every path, or empty
 * @param sqlUrl a URL, a path on each address, {@code none}, or empty for the prefix
 */
public record Endpoints(String scheme, String prefix, String sqlUrl) {
  private static final String NONE = "none";
  private static final String PATH = "(/[\\w.~%@:+=-]+)*";

  static Endpoints read(Settings settings, ClientString client) {
    Endpoints endpoints =
        new Endpoints(
            client.isTls() ? "https" : "http",
            settings.parsed(Options.HTTP_PATH, Endpoints::prefix).orElse(""),
            settings.parsed(Options.SQL_URL, Endpoints::sqlUrl).orElse(""));
    if (client.isTcp() && !endpoints.prefix.isEmpty()) {
      settings.refuse(Options.HTTP_PATH, "it needs an http:: address");
    } else if (client.isTcp() && endpoints.hasSql() && !endpoints.sqlUrl.isEmpty()) {
      settings.refuse(
          Options.SQL_URL,
          "it needs an http:: address, since tables cannot be checked against rows that TCP never"
              + " acknowledges");
    }
    return endpoints;
  }

  private static String prefix(String text) {
    String path = ("/" + text).replaceFirst("^//", "/").replaceFirst("/+$", "");
    if (!path.matches(PATH)) {
      throw new IllegalArgumentException("it must be a path such as /questdb");
    }
    return path;
  }

  private static String sqlUrl(String text) {
    String url = text.replaceFirst("(/exec)?/*$", "");
    if (url.equalsIgnoreCase(NONE)) {
      return NONE;
    } else if (!url.matches("((?i:https?)://[\\w.-]+(:\\d{1,5})?)?" + PATH)) {
      throw new IllegalArgumentException(
          "it must be none, a path such as /console, or a URL such as https://db/console with no"
              + " credentials or query");
    }
    return url.isEmpty() ? "/" : url;
  }

  boolean hasSql() {
    return !sqlUrl.equals(NONE);
  }

  public String writePath() {
    return prefix + "/write";
  }

  public String write(String address) {
    return scheme + "://" + address + writePath();
  }

  /** The URL that {@code /exec} and {@code /settings} follow. */
  public String sql(String address) {
    if (sqlUrl.contains("://")) {
      return sqlUrl;
    }
    return scheme + "://" + address + (sqlUrl.isEmpty() ? prefix : sqlUrl.replaceFirst("/$", ""));
  }
}
