package io.questdb.kafka.jq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.NullNode;
import io.questdb.kafka.jq.compiler.JqCompiler;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** The functions that are written in jq. A program compiles only those that it uses. */
final class JqLibrary {
  private static final Pattern HEAD = Pattern.compile("def (\\w+)(?:\\(([^)]*)\\))?:");

  /** By name/arity. A format such as {@code @csv} is written {@code _at_csv}. */
  private static final Map<String, String> SOURCES = new HashMap<>();

  static {
    for (String file : List.of("builtins", "messages")) {
      try (InputStream in = JqLibrary.class.getResourceAsStream(file + ".jq")) {
        String text = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
        for (String definition : text.split("(?m)^(?=def )", -1)) {
          Matcher head = HEAD.matcher(definition);
          if (head.lookingAt()) {
            int arity = head.group(2) == null ? 0 : head.group(2).split(";", -1).length;
            SOURCES.put(head.group(1).replace("_at_", "@") + "/" + arity, definition);
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private JqLibrary() {}

  static Set<String> names() {
    return SOURCES.keySet();
  }

  /** Adds to the scope what the compiler has met so far, and what that uses in turn. */
  static void link(JqCompiler compiler, Scope scope) {
    Set<String> linked = new HashSet<>();
    for (Set<String> due = new HashSet<>(compiler.used); !due.isEmpty(); due.removeAll(linked)) {
      for (String name : due) {
        if (linked.add(name) && SOURCES.containsKey(name)) {
          define(name, compiler.compile(SOURCES.get(name) + "\n_export"), scope);
        }
      }
      due = new HashSet<>(compiler.used);
    }
  }

  private static void define(String name, Expression definition, Scope scope) {
    String[] parts = name.replace("@", "_at_").split("/", -1);
    Scope own = Scope.newChildScope(scope);
    own.addFunction(
        "_export/0",
        (inner, args, in, path, output, version) ->
            scope.addFunction(name, inner.getFunction(parts[0], Integer.parseInt(parts[1]))));
    try {
      definition.apply(own, NullNode.getInstance(), none -> {});
    } catch (JsonQueryException e) {
      throw new IllegalStateException(e);
    }
  }
}
