package io.questdb.kafka.format.registry;

import com.google.protobuf.CodedInputStream;
import io.questdb.kafka.schema.SchemaId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * What a registry's serializer says of a payload, before it or in a header.
 *
 * @param indexes starts with Protobuf's message indexes, if the schema is Protobuf's. Unless the
 *     frame is in a header, it is the payload itself
 */
public record Frame(SchemaId id, ByteBuffer indexes, ByteBuffer payload) {
  public static final String KEY_HEADER = "__key_schema_id";
  public static final String VALUE_HEADER = "__value_schema_id";

  private static final int BY_NUMBER = 0;
  private static final int BY_GUID = 1;
  private static final int MAX_INDEXES = 100;

  /** Null unless the bytes start with a zero and an id. A registry's ids start at 1. */
  public static @Nullable Frame before(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int id = in.remaining() > Integer.BYTES && in.get() == BY_NUMBER ? in.getInt() : 0;
    return id > 0 ? new Frame(new SchemaId(id, null), in, in) : null;
  }

  /** Null if neither the header of that name nor the bytes have a frame. */
  public static @Nullable Frame of(Iterable<Header> headers, String name, byte[] bytes) {
    byte[] header = null;
    for (Header each : headers) {
      header = each.key().equals(name) ? each.value() : header;
    }
    if (header != null && header.length > 2 * Long.BYTES && header[0] == BY_GUID) {
      ByteBuffer in = ByteBuffer.wrap(header).position(1);
      return new Frame(
          new SchemaId(0, new UUID(in.getLong(), in.getLong())), in, ByteBuffer.wrap(bytes));
    }
    Frame numbered = header == null ? null : before(header);
    return numbered == null
        ? before(bytes)
        : new Frame(numbered.id, numbered.indexes, ByteBuffer.wrap(bytes));
  }

  /** The place of a message: among the file's, then among those inside that one, and so on. */
  List<Integer> readIndexes() throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(indexes.slice());
    int count = in.readSInt32();
    if (count < 0 || count > MAX_INDEXES) {
      throw new IOException("it has no message indexes");
    }
    List<Integer> path = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      path.add(in.readSInt32());
    }
    indexes.position(indexes.position() + in.getTotalBytesRead());
    return count == 0 ? List.of(0) : path;
  }

  byte[] readPayload() {
    byte[] bytes = new byte[payload.remaining()];
    payload.get(bytes);
    return bytes;
  }
}
