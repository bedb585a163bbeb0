package io.questdb.kafka.mapping;

import io.questdb.kafka.config.FieldConfig;

/** The fields seen so far, under the roots of a record's key, its value and a split element. */
final class FieldTree {
  final Field value;
  final Field element;
  final String elementPrefix;
  final Field key;
  final Field primitiveValue;
  final Field primitiveKey;
  final FieldCacheSize size;

  FieldTree(FieldConfig config, long maxBytes) {
    size = new FieldCacheSize(maxBytes);
    value = Field.root(config, size, "", config.valuePrefix());
    elementPrefix = config.elementPrefix();
    element =
        elementPrefix.isEmpty()
            ? value
            : Field.root(config.forElements(), size, "", config.valuePrefix());
    key = Field.root(config, size, config.keyPrefix(), "");
    primitiveValue =
        Field.root(
            config, size, config.valuePrefix().isEmpty() ? "value" : config.valuePrefix(), "");
    primitiveKey =
        Field.root(config, size, config.keyPrefix().isEmpty() ? "key" : config.keyPrefix(), "");
  }
}
