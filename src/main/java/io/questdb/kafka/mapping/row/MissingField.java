package io.questdb.kafka.mapping.row;

import io.questdb.kafka.mapping.plan.Field;
import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import org.jspecify.annotations.Nullable;

/**
 * Says why an option found no value under a name. A field that is there is never called missing.
 */
final class MissingField {
  private MissingField() {}

  /** The end of a sentence that starts with the field's name. */
  static String of(String name, RowSource row, FieldTree fields) {
    Value own = row.find(fields, Names.key(name));
    if (own != null) {
      return (own.isNull() ? "is null" : "is " + ValueText.content(own))
          + ", which is no value for it";
    }
    if (MetadataColumn.of(Names.key(name)) == MetadataColumn.HEADER) {
      return "is missing among the record's headers";
    }
    if (row.element() != null && Names.key(name).startsWith(Names.key(fields.elementPrefix))) {
      String inElement = name.substring(fields.elementPrefix.length());
      if (fields.element.find(row.element(), Names.key(inElement)) != null) {
        return "is called " + Text.quote(inElement) + ", since an element's fields have no prefix";
      }
    }
    String wanted = Names.key(Names.column(name));
    String found =
        row.element() == null ? null : search(row.element(), fields.element, wanted, false, null);
    found =
        found != null
            ? found
            : search(row.message().value(), fields.value, wanted, false, row.split());
    return found != null ? found : "is missing in " + ValueText.content(row.message().value());
  }

  /** Looks where options do not: inside arrays, at old names, and at the last part of each path. */
  private static @Nullable String search(
      Value parent, Field field, String wanted, boolean inArray, @Nullable Value split) {
    boolean array = parent.kind == Value.Kind.ARRAY;
    for (Value member = parent.hasMembers() && parent != split ? parent.first() : null;
        member != null;
        member = member.next) {
      Field child = array ? field : field.child(member.name);
      boolean byPath = Names.key(Names.column(child.spelling())).equals(wanted);
      if (!array && (byPath || Names.key(Names.column(member.name)).equals(wanted))) {
        if (inArray) {
          return "lies inside an array, as " + child + ", where only value.jq reaches it";
        }
        return byPath
            ? "is called " + Text.quote(child.column) + " after fields.rename"
            : "is not at the top of the message, but at " + child;
      }
      String found = search(member, child, wanted, inArray || array, split);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
