package io.questdb.kafka.jq.compiler;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.jq.builtin.Regexes;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.JqText;
import io.questdb.kafka.text.Text;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.javacc.ExpressionParser;
import net.thisptr.jackson.jq.internal.misc.OnigUtils;
import net.thisptr.jackson.jq.internal.tree.ArrayConstruction;
import net.thisptr.jackson.jq.internal.tree.ForeachExpression;
import net.thisptr.jackson.jq.internal.tree.FormattingFilter;
import net.thisptr.jackson.jq.internal.tree.FunctionCall;
import net.thisptr.jackson.jq.internal.tree.FunctionDefinition;
import net.thisptr.jackson.jq.internal.tree.ImportStatement;
import net.thisptr.jackson.jq.internal.tree.NegativeExpression;
import net.thisptr.jackson.jq.internal.tree.ObjectConstruction;
import net.thisptr.jackson.jq.internal.tree.ReduceExpression;
import net.thisptr.jackson.jq.internal.tree.SemicolonOperator;
import net.thisptr.jackson.jq.internal.tree.StringInterpolation;
import net.thisptr.jackson.jq.internal.tree.ThisObject;
import net.thisptr.jackson.jq.internal.tree.TopLevelExpression;
import net.thisptr.jackson.jq.internal.tree.TryCatch;
import net.thisptr.jackson.jq.internal.tree.VariableAccess;
import net.thisptr.jackson.jq.internal.tree.VariableKeyFieldConstruction;
import net.thisptr.jackson.jq.internal.tree.binaryop.SimpleBinaryOperatorExpression;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.Assignment;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.ComplexAssignment;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.UpdateAssignment;
import net.thisptr.jackson.jq.internal.tree.fieldaccess.BracketFieldAccess;
import net.thisptr.jackson.jq.internal.tree.fieldaccess.IdentifierFieldAccess;
import net.thisptr.jackson.jq.internal.tree.literal.DoubleLiteral;
import net.thisptr.jackson.jq.internal.tree.literal.ValueLiteral;
import net.thisptr.jackson.jq.internal.tree.matcher.matchers.ObjectMatcher;
import net.thisptr.jackson.jq.internal.tree.matcher.matchers.ValueMatcher;

/**
 * Parses a program with jackson-jq, and collects its names, which the library would find unknown
 * only on reaching them. Each node is metered, or replaced by one that does as jq does.
 */
public final class JqCompiler {
  private static final String LIBRARY = JsonQuery.class.getPackageName();

  /** Functions as name/arity, variables as $name. */
  public final Set<String> used = new LinkedHashSet<>();

  public final Set<String> defined = new HashSet<>();
  private final JqMeter meter;
  private final Constructions constructions;
  private final Assignments assignments;
  private final ControlFlow control;

  public JqCompiler(JqMeter meter) {
    this.meter = meter;
    constructions = new Constructions(meter);
    assignments = new Assignments(meter);
    control = new ControlFlow(meter);
  }

  /** Throws IllegalArgumentException for text that is no program. */
  public Expression compile(String program) {
    try {
      return (Expression)
          visit(ExpressionParser.compile(JqSource.forLibrary(program), Versions.JQ_1_6));
    } catch (JsonQueryException | StackOverflowError e) {
      String cause = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      throw new IllegalArgumentException(
          "it is not valid jq: " + Text.oneLine(cause.lines().findFirst().orElse(""), 200), e);
    }
  }

  /** With the library's reading of jq's flags. */
  public static Regexes.Compiled regex(String regex, String flags) throws JsonQueryException {
    OnigUtils.Pattern pattern = new OnigUtils.Pattern(regex, flags);
    return new Regexes.Compiled(pattern.regex, pattern.global, Arrays.asList(pattern.names));
  }

  private Object visit(Object node) {
    if (node instanceof List<?> list) {
      return list.stream().map(element -> element == null ? null : visit(element)).toList();
    } else if (node instanceof Enum<?> || !node.getClass().getPackageName().startsWith(LIBRARY)) {
      return node;
    }
    SyntaxNode syntax = new SyntaxNode(node);
    noteNames(syntax);
    syntax.replaceChildren(this::visit);
    if (node instanceof DoubleLiteral literal) {
      JsonNode value = new JqText.Literal(literal.value().doubleValue());
      return (Expression) (scope, in, path, output, requirePath) -> output.emit(value, null);
    }
    boolean trivial =
        node instanceof ValueLiteral
            || node instanceof ThisObject
            || node instanceof IdentifierFieldAccess
            || node instanceof TopLevelExpression;
    return node instanceof Expression expression && !trivial
        ? counted(replaced(expression, syntax))
        : node;
  }

  private Expression replaced(Expression node, SyntaxNode syntax) {
    if (node instanceof SimpleBinaryOperatorExpression) {
      return constructions.binary(syntax.get("image"), syntax.get("lhs"), syntax.get("rhs"));
    } else if (node instanceof Assignment || node instanceof ComplexAssignment) {
      return assignments.assignment(syntax.get("image"), syntax.get("lhs"), syntax.get("rhs"));
    } else if (node instanceof UpdateAssignment) {
      return assignments.update(syntax.get("lhs"), syntax.get("rhs"));
    } else if (node instanceof ArrayConstruction array && array.q != null) {
      return constructions.array(array.q);
    } else if (node instanceof ObjectConstruction object) {
      return constructions.object(object.fields);
    } else if (node instanceof StringInterpolation) {
      return constructions.text(
          syntax.get("template"), syntax.get("interpolations"), syntax.get("formatter"));
    } else if (node instanceof BracketFieldAccess && syntax.<Boolean>get("isRange")) {
      return constructions.slice(node);
    } else if (node instanceof BracketFieldAccess) {
      Expression index = syntax.get("startExpr");
      syntax.replaceChildren(
          child -> child.equals(index) ? constructions.wholeIndex(index) : child);
      return node;
    } else if (node instanceof NegativeExpression) {
      return control.pipe(
          syntax.get("value"), new FunctionCall(null, "_negate", List.of(), Versions.JQ_1_6));
    } else if (node instanceof TryCatch) {
      return control.attempt(syntax.get("tryExpr"), syntax.get("catchExpr"));
    } else if (node instanceof ReduceExpression) {
      return control.reduce(
          syntax.get("iterExpr"),
          syntax.get("matcher"),
          syntax.get("initExpr"),
          syntax.get("reduceExpr"));
    } else if (node instanceof ForeachExpression) {
      return control.foreach(
          syntax.get("iterExpr"),
          syntax.get("matcher"),
          syntax.get("initExpr"),
          syntax.get("updateExpr"),
          syntax.get("extractExpr"));
    }
    return node instanceof SemicolonOperator ? control.definitions(syntax.get("qs")) : node;
  }

  private Expression counted(Expression expression) {
    return (scope, in, path, output, requirePath) -> {
      meter.step();
      expression.apply(
          scope,
          in,
          path,
          (value, at) -> {
            meter.step();
            output.emit(value, at);
          },
          requirePath);
    };
  }

  private void noteNames(SyntaxNode syntax) {
    Object node = syntax.node();
    if (node instanceof FunctionCall) {
      used.add(syntax.get("name") + "/" + syntax.<List<?>>get("args").size());
    } else if (node instanceof FormattingFilter) {
      used.add("@" + syntax.get("name") + "/0");
    } else if (node instanceof VariableAccess || node instanceof VariableKeyFieldConstruction) {
      used.add("$" + syntax.get("name"));
    } else if (node instanceof ImportStatement) {
      used.add("import");
    } else if (node instanceof ValueMatcher) {
      defined.add("$" + syntax.get("name"));
    } else if (node instanceof ObjectMatcher.FieldMatcher && syntax.<Boolean>get("dollar")) {
      defined.add("$" + syntax.<ValueLiteral>get("name").value().asText());
    } else if (node instanceof FunctionDefinition) {
      List<String> parameters = syntax.get("args");
      defined.add(syntax.get("fname") + "/" + parameters.size());
      parameters.forEach(name -> defined.add(name.startsWith("$") ? name : name + "/0"));
    }
  }
}
