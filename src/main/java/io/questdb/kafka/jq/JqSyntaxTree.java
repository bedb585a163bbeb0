package io.questdb.kafka.jq;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.internal.operators.MultiplyOperator;
import net.thisptr.jackson.jq.internal.tree.FormattingFilter;
import net.thisptr.jackson.jq.internal.tree.FunctionCall;
import net.thisptr.jackson.jq.internal.tree.FunctionDefinition;
import net.thisptr.jackson.jq.internal.tree.ImportStatement;
import net.thisptr.jackson.jq.internal.tree.ThisObject;
import net.thisptr.jackson.jq.internal.tree.VariableAccess;
import net.thisptr.jackson.jq.internal.tree.VariableKeyFieldConstruction;
import net.thisptr.jackson.jq.internal.tree.fieldaccess.IdentifierFieldAccess;
import net.thisptr.jackson.jq.internal.tree.literal.ValueLiteral;
import net.thisptr.jackson.jq.internal.tree.matcher.matchers.ObjectMatcher;
import net.thisptr.jackson.jq.internal.tree.matcher.matchers.ValueMatcher;
import org.jspecify.annotations.Nullable;

/**
 * Walks a compiled jq program. jackson-jq finds unknown names only when it reaches them, sets no
 * limits, and has no visitor, so this reads and replaces the nodes by reflection.
 */
final class JqSyntaxTree {
  private static final String LIBRARY = JsonQuery.class.getPackageName();

  /** Functions as name/arity, variables as $name. */
  final Set<String> used = new LinkedHashSet<>();

  final Set<String> defined = new HashSet<>();

  private final JqMeter meter;

  /** Collects the query's names, and puts the meter around its expressions. */
  JqSyntaxTree(JsonQuery query, JqMeter meter) {
    this.meter = meter;
    visit(query);
  }

  private @Nullable Object visit(@Nullable Object node) {
    if (node instanceof List<?> list) {
      return list.stream().map(this::visit).toList();
    } else if (node instanceof MultiplyOperator multiply) {
      return meter.around(multiply);
    } else if (node == null
        || node instanceof Enum<?>
        || !node.getClass().getPackageName().startsWith(LIBRARY)) {
      return node;
    }
    noteNames(node);
    try {
      for (Field field : fields(node).toList()) {
        Object child = field.get(node);
        Object replacement = visit(child);
        if (field.getType().isInstance(replacement)) {
          field.set(node, replacement);
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    boolean trivial =
        node instanceof ValueLiteral
            || node instanceof ThisObject
            || node instanceof IdentifierFieldAccess;
    return node instanceof Expression expression && !trivial ? meter.around(expression) : node;
  }

  private void noteNames(Object node) {
    if (node instanceof FunctionCall) {
      used.add(get(node, "name") + "/" + ((List<?>) get(node, "args")).size());
    } else if (node instanceof FormattingFilter) {
      used.add("@" + get(node, "name") + "/0");
    } else if (node instanceof VariableAccess || node instanceof VariableKeyFieldConstruction) {
      used.add("$" + get(node, "name"));
    } else if (node instanceof ImportStatement) {
      used.add("import");
    } else if (node instanceof ValueMatcher) {
      defined.add("$" + get(node, "name"));
    } else if (node instanceof ObjectMatcher.FieldMatcher && get(node, "dollar").equals(true)) {
      defined.add("$" + ((JsonNode) get(get(node, "name"), "value")).asText());
    } else if (node instanceof FunctionDefinition) {
      List<?> parameters = (List<?>) get(node, "args");
      defined.add(get(node, "fname") + "/" + parameters.size());
      parameters.forEach(
          name -> defined.add(name.toString().startsWith("$") ? name.toString() : name + "/0"));
    }
  }

  private static Object get(Object node, String name) {
    try {
      return fields(node)
          .filter(field -> field.getName().equals(name))
          .findFirst()
          .orElseThrow()
          .get(node);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Stream<Field> fields(Object node) {
    return Stream.<Class<?>>iterate(node.getClass(), Objects::nonNull, Class::getSuperclass)
        .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible());
  }
}
