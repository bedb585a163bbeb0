package io.questdb.kafka.jq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Rejection;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.misc.OnigUtils;
import org.joni.Matcher;
import org.joni.Option;

/**
 * A regular expression that backtracks can take years on a short text, in one step of a program.
 * jackson-jq searches with no time limit, so each search is first tried with one.
 */
final class JqRegexLimit {
  private JqRegexLimit() {}

  /** All of jq's functions for regular expressions end in these two. */
  static void install(Scope builtins) {
    guard(builtins, "_match_impl", 1, false);
    guard(builtins, "_sub_impl", 2, true);
  }

  private static void guard(Scope builtins, String name, int flagsArgument, boolean replaces) {
    Function unlimited = builtins.getFunction(name, 3);
    builtins.addFunction(
        name,
        3,
        (scope, args, in, path, output, version) -> {
          args.get(0)
              .apply(
                  scope,
                  in,
                  regex ->
                      args.get(flagsArgument)
                          .apply(scope, in, flags -> check(in, regex, flags, replaces)));
          unlimited.apply(scope, args, in, path, output, version);
        });
  }

  private static void check(JsonNode text, JsonNode regex, JsonNode flags, boolean replaces)
      throws JsonQueryException {
    if (!text.isTextual() || !regex.isTextual()) {
      return;
    }
    OnigUtils.Pattern pattern = new OnigUtils.Pattern(regex.textValue(), flags.textValue());
    byte[] bytes = text.textValue().getBytes(UTF_8);
    // A pause of the JVM may use up one try.
    for (int tries = 0; tries < 2; tries++) {
      if (endsWithinASecond(pattern, bytes, replaces)) {
        return;
      }
    }
    throw Rejection.Cause.LIMIT_EXCEEDED.because(
        "On this message, the regular expression "
            + Text.quote(regex.textValue())
            + " of value.jq takes more than a second. Check it for a repeat inside a repeat.");
  }

  private static boolean endsWithinASecond(OnigUtils.Pattern pattern, byte[] text, boolean replaces)
      throws JsonQueryException {
    long deadline = System.nanoTime() + SECONDS.toNanos(1);
    Matcher matcher = pattern.regex.matcher(text);
    int found;
    int from = 0;
    do {
      matcher.setTimeout(Math.max(1, deadline - System.nanoTime()));
      found = matcher.search(from, text.length, Option.NONE);
      if (replaces
          && pattern.global
          && found >= 0
          && matcher.getEnd() == from
          && from < text.length) {
        // The library would replace that match for ever.
        throw new JsonQueryException(
            "the regular expression of gsub matches empty text. Write + in place of *");
      }
      from = Math.max(matcher.getEnd(), from + 1);
    } while (found >= 0 && pattern.global && from < text.length);
    return found != Matcher.INTERRUPTED;
  }
}
