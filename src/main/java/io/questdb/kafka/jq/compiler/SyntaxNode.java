package io.questdb.kafka.jq.compiler;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A node of jackson-jq's syntax tree, which has no visitor and few getters. */
record SyntaxNode(Object node) {
  /** The caller knows the field's type from the library's source. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  <T> T get(String name) {
    try {
      return (T)
          fields().stream()
              .filter(field -> field.getName().equals(name))
              .findFirst()
              .orElseThrow()
              .get(node);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  void replaceChildren(UnaryOperator<Object> replace) {
    try {
      for (var field : fields()) {
        Object child = field.get(node);
        Object replacement = child == null ? null : replace.apply(child);
        if (field.getType().isInstance(replacement)) {
          field.set(node, replacement);
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private List<Field> fields() {
    return Stream.<Class<?>>iterate(node.getClass(), Objects::nonNull, Class::getSuperclass)
        .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
        .toList();
  }
}
