package io.questdb.kafka.registry;

import com.google.protobuf.AnyProto;
import com.google.protobuf.ApiProto;
import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.SourceContextProto;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.TypeProto;
import com.google.protobuf.WrappersProto;
import io.questdb.kafka.text.Text;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The .proto files of one schema: the registry's, and those that it expects a reader to have. */
final class ProtobufFiles {
  private static final List<FileDescriptor> BUILT_IN =
      List.of(
          AnyProto.getDescriptor(),
          ApiProto.getDescriptor(),
          DescriptorProtos.getDescriptor(),
          DurationProto.getDescriptor(),
          EmptyProto.getDescriptor(),
          FieldMaskProto.getDescriptor(),
          SourceContextProto.getDescriptor(),
          StructProto.getDescriptor(),
          TimestampProto.getDescriptor(),
          TypeProto.getDescriptor(),
          WrappersProto.getDescriptor(),
          file("confluent/type/decimal", "Decimal", "bytes value, uint32 precision, int32 scale"),
          file("google/type/date", "Date", "int32 year, int32 month, int32 day"),
          file("google/type/latlng", "LatLng", "double latitude, double longitude"),
          file("google/type/money", "Money", "string currency_code, int64 units, int32 nanos"),
          file(
              "google/type/timeofday",
              "TimeOfDay",
              "int32 hours, int32 minutes, int32 seconds, int32 nanos"));

  private final Map<String, FileDescriptor> files = new HashMap<>();

  ProtobufFiles() {
    BUILT_IN.forEach(file -> files.put(file.getName(), file));
  }

  /**
   * Takes a descriptor in base64, after those that it imports. The name is the one that it is
   * imported by, since a registry keeps none. Throws IllegalArgumentException.
   */
  void add(String name, String base64) {
    try {
      FileDescriptorProto.Builder file =
          FileDescriptorProto.parseFrom(Base64.getMimeDecoder().decode(base64)).toBuilder();
      files.put(name, build(file.setName(name)));
    } catch (InvalidProtocolBufferException | RuntimeException e) {
      throw new IllegalArgumentException(
          "it is no whole Protobuf descriptor: "
              + Text.oneLine(String.valueOf(e.getMessage()), 200),
          e);
    }
  }

  /**
   * A missing file is taken as empty, since it may only define options. A type that is needed from
   * it still fails the build.
   */
  FileDescriptor get(String name) {
    return files.computeIfAbsent(
        name, missing -> build(FileDescriptorProto.newBuilder().setName(missing), List.of()));
  }

  private FileDescriptor build(FileDescriptorProto.Builder file) {
    return build(file, file.getDependencyList().stream().map(this::get).toList());
  }

  private static FileDescriptor build(
      FileDescriptorProto.Builder file, List<FileDescriptor> imports) {
    try {
      return FileDescriptor.buildFrom(file.build(), imports.toArray(FileDescriptor[]::new));
    } catch (DescriptorValidationException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** A file of one message, whose fields are numbered from 1. */
  private static FileDescriptor file(String path, String name, String fields) {
    FileDescriptorProto.Builder file =
        FileDescriptorProto.newBuilder()
            .setName(path + ".proto")
            .setPackage(path.substring(0, path.lastIndexOf('/')).replace('/', '.'))
            .setSyntax("proto3");
    DescriptorProto.Builder message = file.addMessageTypeBuilder().setName(name);
    for (String field : fields.split(", ", -1)) {
      String[] typeAndName = field.split(" ", 2);
      int number = message.getFieldCount() + 1;
      message
          .addFieldBuilder()
          .setNumber(number)
          .setName(typeAndName[1])
          .setType(
              FieldDescriptorProto.Type.valueOf("TYPE_" + typeAndName[0].toUpperCase(Locale.ROOT)));
    }
    return build(file, List.of());
  }
}
