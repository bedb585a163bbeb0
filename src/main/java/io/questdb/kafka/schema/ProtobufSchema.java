package io.questdb.kafka.schema;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The messages of a descriptor set. */
public final class ProtobufSchema {
  private final Map<String, Descriptor> messages = new LinkedHashMap<>();

  /** Throws IllegalArgumentException for text that is no descriptor set in base64. */
  public ProtobufSchema(String base64) {
    Map<String, FileDescriptor> files = new HashMap<>();
    try {
      // protoc lists each file after those that it imports.
      for (FileDescriptorProto file :
          FileDescriptorSet.parseFrom(Base64.getMimeDecoder().decode(base64)).getFileList()) {
        FileDescriptor built =
            FileDescriptor.buildFrom(
                file,
                file.getDependencyList().stream()
                    .map(files::get)
                    .filter(Objects::nonNull)
                    .toArray(FileDescriptor[]::new),
                true);
        if (!files.keySet().containsAll(file.getDependencyList())) {
          throw new IllegalArgumentException(
              "the files that "
                  + Text.quote(file.getName())
                  + " imports are missing. Run protoc with --include_imports");
        }
        files.put(file.getName(), built);
        built.getMessageTypes().forEach(this::add);
      }
    } catch (IOException | DescriptorValidationException e) {
      throw new IllegalArgumentException(
          "it is not what protoc --descriptor_set_out writes, in base64: " + e.getMessage(), e);
    }
  }

  private void add(Descriptor message) {
    messages.put(message.getFullName(), message);
    message.getNestedTypes().forEach(this::add);
  }

  /** Without Google's well-known types. */
  public List<String> names() {
    return messages.keySet().stream().filter(name -> !name.startsWith("google.protobuf.")).toList();
  }

  public Descriptor message(String name) {
    Descriptor message = messages.get(name.replaceFirst("^\\.", ""));
    if (message == null) {
      throw new IllegalArgumentException(
          Text.quote(name)
              + " is not in the descriptor set, which has: "
              + Text.oneLine(String.join(", ", names()), 500));
    }
    return message;
  }
}
