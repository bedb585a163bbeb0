package io.questdb.kafka.config.connection;

import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code ${NAME}} and {@code $$} of a client string. */
final class Variables {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\$|\\$\\{([^}]*)(}?)");

  private Variables() {}

  static String expand(String text, Function<String, @Nullable String> environment) {
    return VARIABLE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(value(found, environment)));
  }

  private static String value(MatchResult found, Function<String, @Nullable String> environment) {
    String name = found.group(1);
    if (name == null) {
      return "$";
    } else if (found.group(2).isEmpty() || !name.matches("[A-Za-z_]\\w*")) {
      throw new IllegalArgumentException(
          "a ${...} names neither an environment variable nor a value that a config provider of"
              + " this worker has; write $$ for a literal $");
    }
    String value = environment.apply(name);
    if (value == null) {
      throw new IllegalArgumentException("the worker's environment has no variable " + name);
    }
    return value;
  }
}
