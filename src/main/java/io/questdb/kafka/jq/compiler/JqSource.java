package io.questdb.kafka.jq.compiler;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites the syntax of jq 1.7 that jackson-jq's parser lacks or misreads, such as long numbers,
 * which it would round.
 */
final class JqSource {
  private static final Pattern TOKEN =
      Pattern.compile(
          "#[^\\n"
              + "]*|\\.?[$@]?[A-Za-z_]\\w*|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?|\\.\\.|\\s+|.",
          Pattern.DOTALL);
  private static final Pattern IN_STRING = Pattern.compile("\\\\.|[^\\\\\"]++|.", Pattern.DOTALL);
  private static final Pattern COLON = Pattern.compile("\\s*:");
  private static final int EXACT_DIGITS = 15;

  private final String source;
  private final StringBuilder out = new StringBuilder();
  private String last = "";
  private int at;

  private JqSource(String source) {
    this.source = source;
  }

  static String forLibrary(String program) {
    JqSource rewriter = new JqSource(program);
    while (rewriter.at < program.length()) {
      String stray = rewriter.expression();
      rewriter.out.append(stray);
    }
    return rewriter.out.append('\n').toString();
  }

  /** Copies up to the token that ends the expression, and returns that. */
  private String expression() {
    while (at < source.length()) {
      String token = next(TOKEN);
      if (token.isBlank() || token.startsWith("#")) {
        out.append(token.isBlank() ? token : "");
        continue;
      }
      String before = last;
      last = token;
      if (before.matches("[{,]")
          && token.matches("[a-z]+")
          && COLON.matcher(source).region(at, source.length()).lookingAt()) {
        out.append('"').append(token).append('"');
      } else if (token.matches("[)\\]};]|then|elif|else|end")
          && !(token.length() > 1 && before.matches("[{,]"))) {
        return token;
      } else if (token.equals("def")) {
        return definition();
      } else {
        out.append(rewritten(token, before));
        nested(token);
      }
    }
    return "";
  }

  /**
   * Puts brackets around what follows a def, since jackson-jq would end its scope at the next
   * operator.
   */
  private String definition() {
    out.append("def");
    String end = expression();
    out.append(end).append('(');
    last = "(";
    end = expression();
    out.append(last.equals("(") ? ".)" : ")");
    return end;
  }

  private void nested(String token) {
    if (token.equals("\"")) {
      string();
    } else if (token.matches("[(\\[{]|if")) {
      String end = "";
      String previous;
      do {
        previous = end;
        end = expression();
        out.append(end.equals("end") && !previous.equals("else") ? " else . end" : end);
      } while (end.matches(";|then|elif|else"));
    }
  }

  private String rewritten(String token, String before) {
    if (token.equals("$__loc__")) {
      return "{file: \"<top-level>\", line: " + source.substring(0, at).lines().count() + "}";
    } else if (token.equals(".")
        && source.startsWith("[", at)
        && before.matches("[.$]\\w+|[]\"?]")) {
      return "";
    } else if (token.matches("\\.?\\d.*")
        && (token.length() > EXACT_DIGITS || token.matches(".*([eE].*|\\.\\d+0|\\.)"))) {
      return "(\"" + token + "\" | tonumber)";
    }
    return token;
  }

  private void string() {
    for (String part = ""; at < source.length() && !part.equals("\""); ) {
      part = next(IN_STRING);
      out.append(part);
      if (part.equals("\\(")) {
        last = "(";
        nested("(");
      }
    }
    last = "\"";
  }

  private String next(Pattern pattern) {
    Matcher token = pattern.matcher(source).region(at, source.length());
    at = token.lookingAt() ? token.end() : source.length();
    return token.group();
  }
}
