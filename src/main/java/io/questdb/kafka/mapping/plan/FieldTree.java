package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;

/** The fields seen so far, under the roots of a record's key, its value and a split element. */
public final class FieldTree {
  /** The column that lists those which a change has left as they were. */
  public static final String UNCHANGED = "cdc_unchanged";

  public final Field value;
  public final Field element;
  public final String elementPrefix;
  public final Field key;
  public final Field primitiveValue;
  public final Field primitiveKey;
  public final Field unchanged;

  /** Where attributes are rescued if {@code rescue.column} is not set. */
  public final Field rescued;

  public final FieldCacheSize size;
  private final Field headers;

  public FieldTree(FieldConfig config, long maxBytes) {
    size = new FieldCacheSize(maxBytes);
    value = Field.root(config, size, "", config.valuePrefix());
    elementPrefix = config.elementPrefix();
    element =
        elementPrefix.isEmpty()
            ? value
            : Field.root(config.forElements(), size, "", config.valuePrefix());
    key = Field.root(config, size, config.keyPrefix(), "");
    headers = Field.root(config, size, "", "");
    unchanged = Field.root(config, size, UNCHANGED, "");
    rescued = Field.root(config, size, "rescued", "");
    primitiveValue =
        Field.root(
            config, size, config.valuePrefix().isEmpty() ? "value" : config.valuePrefix(), "");
    primitiveKey =
        Field.root(config, size, config.keyPrefix().isEmpty() ? "key" : config.keyPrefix(), "");
  }

  /** {@code fields.rename} may spell a header as it is sent, or as its column. */
  public Field header(String name) {
    String sent = MetadataColumn.HEADER.column + name;
    Field asSent = headers.child(sent);
    String column = Names.key(Names.column(sent));
    Field asColumn = headers.child(column);
    return asColumn.columnKey.equals(column) ? asSent : asColumn;
  }
}
