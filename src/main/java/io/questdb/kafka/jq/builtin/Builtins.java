package io.questdb.kafka.jq.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.JqText;
import io.questdb.kafka.jq.node.Weighed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;

/** The built-ins that are written in Java: jackson-jq's, and those that replace or add to them. */
public final class Builtins {
  private static final Scope LIBRARY = Scope.newEmptyScope();

  /** The library's functions whose text can be several times as long as their input. */
  private static final Set<String> EXPANDING =
      Set.of("@base64/0", "@base64d/0", "@html/0", "@sh/0");

  static {
    BuiltinFunctionLoader.getInstance().loadFunctions(Versions.JQ_1_6, LIBRARY);
  }

  private Builtins() {}

  public static Set<String> names(Scope scope) {
    Set<String> names = new HashSet<>(LIBRARY.getLocalFunctions().keySet());
    names.addAll(scope.getLocalFunctions().keySet());
    return names;
  }

  public static Scope scope(JqMeter meter, Regexes regexes) {
    Definitions define = new Definitions(Scope.newChildScope(LIBRARY), meter);
    for (String name : EXPANDING) {
      Function format = library(name);
      define.simple(
          name,
          (in, none) -> {
            JsonNode input = name.equals("@sh/0") ? in : TextNode.valueOf(JqText.of(in, meter));
            meter.make(4 * Weighed.of(input));
            List<JsonNode> result = new ArrayList<>();
            format.apply(
                define.scope,
                List.of(),
                input,
                null,
                (value, path) -> result.add(value),
                Versions.JQ_1_6);
            return result.get(0);
          });
    }
    ControlFunctions.add(define);
    ContainerFunctions.add(define);
    NumberFunctions.add(define);
    TextFunctions.add(define);
    DateFunctions.add(define);
    regexes.add(define);
    return define.scope;
  }

  private static Function library(String nameAndArity) {
    return Objects.requireNonNull(LIBRARY.getLocalFunctions().get(nameAndArity));
  }
}
