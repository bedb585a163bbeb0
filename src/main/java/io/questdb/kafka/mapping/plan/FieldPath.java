package io.questdb.kafka.mapping.plan;

import java.util.List;

/** A field's name with dots, and with underscores. */
record FieldPath(String dotted, String flat) {
  static FieldPath of(String name) {
    return new FieldPath(name, name);
  }

  FieldPath child(String name) {
    return dotted.isEmpty() ? of(name) : new FieldPath(dotted + "." + name, flat + "_" + name);
  }

  FieldPath under(String prefix) {
    return prefix.isEmpty() ? this : new FieldPath(prefix + "." + dotted, prefix + "_" + flat);
  }

  List<String> spellings() {
    return List.of(dotted, flat);
  }
}
