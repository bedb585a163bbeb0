package io.questdb.kafka.worker;

import java.lang.reflect.Field;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Private fields, each named by a path from an object, such as {@code sinkTask.errorMetrics}. */
final class Fields {
  private Fields() {}

  /** Empty if a field on the way is absent, closed or null. */
  static Optional<Object> get(Object root, String path) {
    Optional<Object> value = Optional.of(root);
    for (String name : path.split("\\.", -1)) {
      value = value.flatMap(owner -> field(owner, name).map(field -> read(field, owner)));
    }
    return value;
  }

  /** False if the field is absent or closed. */
  static boolean set(Object owner, String name, Object value) {
    Optional<Field> field = field(owner, name);
    try {
      if (field.isPresent()) {
        field.get().set(owner, value);
      }
      return field.isPresent();
    } catch (IllegalAccessException | IllegalArgumentException e) {
      return false;
    }
  }

  private static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      return null;
    }
  }

  private static Optional<Field> field(Object owner, String name) {
    return Stream.<Class<?>>iterate(owner.getClass(), Objects::nonNull, Class::getSuperclass)
        .flatMap(type -> Stream.of(type.getDeclaredFields()))
        .filter(field -> field.getName().equals(name))
        .findFirst()
        .filter(Field::trySetAccessible);
  }
}
