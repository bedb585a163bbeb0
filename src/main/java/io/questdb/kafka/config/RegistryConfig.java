package io.questdb.kafka.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.connection.TrustedRoots;
import io.questdb.kafka.text.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the schema registry is.
 *
 * @param urls with no slash at the end, and none if there is no registry
 * @param authorization the value of that HTTP header, or empty
 */
public record RegistryConfig(
    List<String> urls, String authorization, @Nullable TrustedRoots roots) {

  static RegistryConfig read(Settings settings) {
    return new RegistryConfig(
        settings
            .parsed(
                Options.REGISTRY_URL,
                text ->
                    settings.list(Options.REGISTRY_URL).stream().map(RegistryConfig::url).toList())
            .orElse(List.of()),
        authorization(settings),
        settings.parsed(Options.REGISTRY_ROOTS, RegistryConfig::roots).orElse(null));
  }

  public boolean isSet() {
    return !urls.isEmpty();
  }

  /** No error quotes the text, since people put passwords in URLs. */
  private static String url(String text) {
    if (text.contains("@")) {
      throw new IllegalArgumentException(
          "credentials go in schema.registry.username and schema.registry.password");
    } else if (!isBaseUrl(text)) {
      throw new IllegalArgumentException(
          "expected URLs such as http://registry:8081, with commas between");
    }
    return text.replaceFirst("/+$", "");
  }

  private static boolean isBaseUrl(String text) {
    try {
      // URI finds no host in a name with an underscore, which Docker Compose gives its services.
      return new URI(text).getPort() <= 65535
          && text.matches("(?i)https?://(\\[[\\da-f:.]+]|[\\w.-]+)(:\\d{1,5})?(/[^?#]*)?");
    } catch (URISyntaxException e) {
      return false;
    }
  }

  private static String authorization(Settings settings) {
    String token = settings.text(Options.REGISTRY_TOKEN).strip();
    if (token.isEmpty()) {
      String login =
          settings.text(Options.REGISTRY_USERNAME)
              + ":"
              + settings.secret(Options.REGISTRY_PASSWORD);
      return login.equals(":")
          ? ""
          : "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    } else if (settings.isSet(Options.REGISTRY_USERNAME)
        || settings.isSet(Options.REGISTRY_PASSWORD)) {
      settings.refuse(Options.REGISTRY_TOKEN, "set either this or a username and a password");
    } else if (!token.matches("[!-~]+")) {
      settings.refuse(Options.REGISTRY_TOKEN, "a token is one word of ASCII");
    }
    return "Bearer " + token;
  }

  private static TrustedRoots roots(String path) {
    TrustedRoots roots = new TrustedRoots(path, null);
    try {
      roots.load();
      return roots;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "expected a PEM file of certificates: " + Text.oneLine(String.valueOf(e.getCause()), 300),
          e);
    }
  }

  @Override
  public String toString() {
    return String.join(",", urls);
  }
}
