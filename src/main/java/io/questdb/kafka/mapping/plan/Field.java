package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place in a message, with everything that the options say about it, worked out once. */
public final class Field {
  /** Ends the name of the BOOLEAN column that stands in for a NULL where a type has none. */
  public static final String NULL_MARKER = "_null";

  /** The last part of its path, as the message has it. */
  public final String name;

  public final String column;
  public final String columnKey;
  public final boolean excluded;

  /** The identity of the bindings that this field was last looked up in, and its column there. */
  @Nullable Object boundIn;

  public @Nullable ColumnBinding binding;

  /** The last column that was made up for it. Without SQL, each row needs one. */
  @Nullable ColumnBinding draft;

  /** Columns refer to this and not to the field, so that they keep no outdated tree on the heap. */
  public final Object identity = new Object();

  /** The order of the last message on the direct path, which the next most likely has too. */
  public @Nullable Field firstChild;

  public @Nullable Field nextSibling;

  /** Its name as JSON, with quotes. Empty until the direct path has met it. */
  public byte[] sentName = {};

  /** The number of the last message in which the direct path met it, to find repeated keys. */
  public long readIn;

  private final FieldConfig config;
  private final FieldCacheSize cache;
  private final FieldPath source;
  private final FieldPath renamed;
  private final String prefix;
  private final List<String> aliases;
  private final Map<String, Field> children = new HashMap<>();
  private @Nullable FieldRole[] roles = {};
  private @Nullable Field nullMarker;

  /** If this is a null marker, the field whose null it marks. */
  @Nullable Field marked;

  /**
   * The last lookup of a child. With the row mapper's short cut, it is usually the time field's.
   */
  private String lastName = "";

  private @Nullable Field lastChild;

  private Field(
      FieldConfig config,
      FieldCacheSize cache,
      String name,
      FieldPath source,
      FieldPath renamed,
      String prefix,
      boolean parentExcluded) {
    this.config = config;
    this.cache = cache;
    this.name = name;
    this.source = source;
    this.renamed = renamed;
    this.prefix = prefix;
    this.excluded =
        parentExcluded
            || (!renamed.dotted().isEmpty() && config.excluded().matches(renamed.spellings()));
    FieldPath prefixed = renamed.under(prefix);
    column = Names.column(prefixed.flat());
    columnKey = Names.key(column);
    aliases =
        Stream.of(
                renamed.dotted(),
                renamed.flat(),
                Names.column(renamed.flat()),
                prefixed.dotted(),
                prefixed.flat(),
                column)
            .map(Names::key)
            .distinct()
            .toList();
  }

  /** The top of a key or value. The prefix goes before its fields' column names. */
  static Field root(FieldConfig config, FieldCacheSize cache, String name, String prefix) {
    return new Field(config, cache, name, FieldPath.of(name), FieldPath.of(name), prefix, false);
  }

  public Field child(String name) {
    if (lastChild == null || !name.equals(lastName)) {
      lastChild = children.get(name);
      lastName = name;
    }
    if (lastChild != null) {
      return lastChild;
    }
    Field child = newChild(name);
    if (cache.admits(child.source.dotted())) {
      children.put(name, child);
    }
    return child;
  }

  /** Null until {@link #child} has been asked for it. */
  public @Nullable Field knownChild(String name) {
    return children.get(name);
  }

  private Field newChild(String name) {
    FieldPath childSource = source.child(name);
    FieldPath path = renamed.child(name);
    String newName =
        config
            .renames()
            .newName(List.of(childSource.dotted(), childSource.flat(), path.dotted(), path.flat()));
    return newName == null
        ? new Field(config, cache, name, childSource, path, prefix, excluded)
        : new Field(config, cache, name, childSource, FieldPath.of(newName), "", excluded);
  }

  public Field nullMarker() {
    if (nullMarker == null) {
      nullMarker = root(config, cache, column + NULL_MARKER, "");
      nullMarker.marked = this;
    }
    return nullMarker;
  }

  /** The index numbers the distinct sets of table options. */
  FieldRole role(TableConfig table, int index) {
    if (index >= roles.length) {
      roles = Arrays.copyOf(roles, index + 1);
    }
    FieldRole role = roles[index];
    if (role == null) {
      role = FieldRole.of(aliases, table);
      roles[index] = role;
    }
    return role;
  }

  /** The first value under this field's object that an option means by the lower-cased name. */
  public @Nullable Value find(Value object, String key) {
    Value member = object.kind == Value.Kind.OBJECT ? object.first() : null;
    for (; member != null; member = member.next) {
      Field child = child(member.name);
      Value found = child.aliases.contains(key) ? member : child.find(member, key);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** This field's value without the members that {@code fields.exclude} lists. */
  public Value withoutExcluded(Value value) {
    if (!value.hasMembers() || config.excluded().isEmpty()) {
      return value;
    }
    Value.Members kept = new Value.Members();
    for (Value member = value.first(); member != null; member = member.next) {
      Field field = value.kind == Value.Kind.OBJECT ? child(member.name) : this;
      if (!field.excluded) {
        kept.add(member.name, field.withoutExcluded(member).copy());
      }
    }
    return kept.as(value.kind);
  }

  /** The field as the message spells it. */
  public String spelling() {
    return source.dotted();
  }

  /** The start of a rejection. */
  public String having(Value value) {
    if (marked != null) {
      return "Field " + marked + " is null, which only the column " + this + " can show";
    }
    return "Field "
        + this
        + " has the value "
        + (excluded || renamed.dotted().isEmpty()
            ? ValueText.content(value)
            : ValueText.shown(withoutExcluded(value)));
  }

  @Override
  public String toString() {
    return Text.quote(spelling());
  }
}
