package io.questdb.kafka.known.proto;

import com.google.protobuf.WireFormat.FieldType;
import java.util.Locale;
import java.util.regex.Pattern;

/** A field of a message whose schema is in the code, so that it needs no descriptor. */
public record ProtoField(int number, String name, String jsonName, FieldType type) {
  public static ProtoField field(int number, String name, FieldType type) {
    String camelCase =
        Pattern.compile("_(.)")
            .matcher(name)
            .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
    return new ProtoField(number, name, camelCase, type);
  }

  boolean isNamed(String text) {
    return text.equals(jsonName) || text.equals(name);
  }

  IllegalArgumentException misfit(String problem) {
    return new IllegalArgumentException("field " + name + " " + problem);
  }
}
