package io.questdb.kafka.cli.term;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Takes secrets out of errors, which may quote an argument that was put in the wrong place. */
public final class Secrets {
  private static final String HIDDEN = "[hidden]";
  private static final String KEY =
      "(?i:pas+w?o?r?d?|pwd|secret|token(?:_[xy])?|jaas\\.config|user\\.info)";

  /** In each, the first group is the secret. */
  private static final List<Pattern> IN_ARGUMENT =
      List.of(
          Pattern.compile(KEY + "\\s*[=:](?!\\$\\{)((?:;;|[^;])+)"),
          Pattern.compile("^(?:\\w+://)?[^:/@]*:(?!:)(.+)@", Pattern.DOTALL),
          Pattern.compile("://[^:/@]*:(?!\\d+(?:[/,]|$))([^/@]+)"));

  /** For a secret that the error has cut short, or that came from a file. */
  private static final Pattern IN_ERROR =
      Pattern.compile("(" + KEY + "=)(?!\\$\\{)\"?(?:;;|[^;\\s\"])+|(')[^']*(?=' in JAAS config)");

  private final List<String> known = new ArrayList<>();

  public Secrets(List<String> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      IN_ARGUMENT.forEach(
          form -> form.matcher(argument).results().forEach(found -> known.add(found.group(1))));
      boolean isLogin =
          argument.startsWith("--connect-user=")
              || (i > 0 && arguments.get(i - 1).equals("--connect-user"));
      if (isLogin && argument.contains(":")) {
        known.add(argument.substring(argument.indexOf(':') + 1));
      } else if (isLogin && System.getenv("CONNECT_PASSWORD") == null) {
        // A space may stand where the colon should.
        arguments.stream()
            .skip(i + 1L)
            .limit(1)
            .filter(a -> !a.startsWith("-"))
            .forEach(known::add);
      }
    }
    known.removeIf(String::isBlank);
    known.sort(Comparator.comparingInt(String::length).reversed());
  }

  public String hide(String text) {
    for (String secret : known) {
      text = text.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", HIDDEN);
    }
    return IN_ERROR.matcher(text).replaceAll("$1$2" + HIDDEN);
  }
}
