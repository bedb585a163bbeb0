package io.questdb.kafka.row;

import io.questdb.kafka.config.ColumnType;
import io.questdb.kafka.config.Names;
import io.questdb.kafka.config.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place in a message, with everything that the options say about it, worked out once. */
final class Field {
  /** A field's name with dots, and with underscores. */
  record Path(String dotted, String flat) {
    static Path of(String name) {
      return new Path(name, name);
    }

    Path child(String name) {
      return dotted.isEmpty() ? of(name) : new Path(dotted + "." + name, flat + "_" + name);
    }

    List<String> spellings() {
      return List.of(dotted, flat);
    }
  }

  final String column;
  final String columnKey;
  final boolean excluded;

  /** Its place among the fields that make the row's time, or -1. */
  final int timePart;

  /** The type that {@code symbols} or a like option gives it. */
  final @Nullable ColumnType listedType;

  /** Whether such an option names it in full, and not by a wildcard. */
  final boolean listedByName;

  /** The identity of the plan that this field was last looked up in, and its column there. */
  @Nullable Object plan;

  @Nullable Slot slot;

  /** The last column that was made up for it. Over TCP, each row needs one. */
  @Nullable Slot draft;

  private final Fields tree;
  private final Path source;
  private final Path renamed;
  private final String prefix;
  private final List<String> aliases;
  private final Map<String, Field> children = new HashMap<>();

  Field(Fields tree, Path source, Path renamed, String prefix, boolean excluded) {
    this.tree = tree;
    this.source = source;
    this.renamed = renamed;
    this.prefix = prefix;
    this.excluded = excluded;
    Path prefixed =
        prefix.isEmpty()
            ? renamed
            : new Path(prefix + "." + renamed.dotted, prefix + "_" + renamed.flat);
    column = Names.column(prefixed.flat);
    columnKey = Names.key(column);
    aliases =
        Stream.of(
                renamed.dotted,
                renamed.flat,
                Names.column(renamed.flat),
                prefixed.dotted,
                prefixed.flat,
                column)
            .map(Names::key)
            .distinct()
            .toList();
    timePart = tree.timePart(aliases);
    listedType = tree.listedType(aliases);
    listedByName = tree.isListedByName(aliases);
  }

  Field child(String name) {
    Field child = children.get(name);
    if (child == null) {
      child = newChild(name);
      if (tree.hasRoomFor(child.source.dotted)) {
        children.put(name, child);
      }
    }
    return child;
  }

  private Field newChild(String name) {
    Path childSource = source.child(name);
    Path path = renamed.child(name);
    String newName = tree.newName(childSource, path);
    path = newName == null ? path : Path.of(newName);
    return new Field(
        tree, childSource, path, newName == null ? prefix : "", excluded || tree.isExcluded(path));
  }

  /** Whether an option means this field by the name, given in the form that ignores letter case. */
  boolean answersTo(String key) {
    return aliases.contains(key);
  }

  /** The field as the message spells it. */
  String spelling() {
    return source.dotted;
  }

  @Override
  public String toString() {
    return Text.quote(spelling());
  }
}
