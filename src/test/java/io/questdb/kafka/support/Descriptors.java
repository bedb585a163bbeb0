package io.questdb.kafka.support;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.StructProto;
import com.google.protobuf.TextFormat;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import java.util.Base64;

/** Descriptor sets that need no protoc. */
public final class Descriptors {
  public static final String WELL_KNOWN = base64(wellKnown());

  private Descriptors() {}

  /** A proto3 file with one message, which is given as a DescriptorProto in text format. */
  public static String of(String message) {
    FileDescriptorProto.Builder file =
        FileDescriptorProto.newBuilder().setName("test.proto").setSyntax("proto3");
    FileDescriptorSet.Builder set = wellKnown();
    set.getFileList().forEach(imported -> file.addDependency(imported.getName()));
    try {
      TextFormat.merge(message, file.addMessageTypeBuilder());
    } catch (TextFormat.ParseException e) {
      throw new IllegalArgumentException(e);
    }
    return base64(set.addFile(file));
  }

  public static String of(FileDescriptor file) {
    return base64(FileDescriptorSet.newBuilder().addFile(file.toProto()));
  }

  private static FileDescriptorSet.Builder wellKnown() {
    return FileDescriptorSet.newBuilder()
        .addFile(StructProto.getDescriptor().toProto())
        .addFile(TimestampProto.getDescriptor().toProto())
        .addFile(WrappersProto.getDescriptor().toProto());
  }

  private static String base64(FileDescriptorSet.Builder set) {
    return Base64.getEncoder().encodeToString(set.build().toByteArray());
  }
}
