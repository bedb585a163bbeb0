package io.questdb.kafka.support;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import java.util.Base64;

/** Descriptor sets that need no protoc. */
public final class Descriptors {
  public static final String WELL_KNOWN =
      Base64.getEncoder()
          .encodeToString(
              FileDescriptorSet.newBuilder()
                  .addFile(StructProto.getDescriptor().toProto())
                  .addFile(TimestampProto.getDescriptor().toProto())
                  .addFile(WrappersProto.getDescriptor().toProto())
                  .build()
                  .toByteArray());

  private Descriptors() {}
}
