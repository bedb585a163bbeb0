package io.questdb.kafka.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Bytes from Apache Avro's writers. Schemas and data are JSON, in either kind of quotes. */
public final class Avro {
  /** What ends each block of a container. */
  public static final String SYNC = "sixteen bytes...";

  private Avro() {}

  public static String json(String text) {
    return text.replace('\'', '"');
  }

  public static String record(String fields) {
    return json("{'type':'record','name':'R','fields':[" + fields + "]}");
  }

  public static Schema schema(String text) {
    return new Schema.Parser().parse(json(text));
  }

  public static Object datum(Schema schema, String datum) throws IOException {
    return new GenericDatumReader<>(schema)
        .read(null, DecoderFactory.get().jsonDecoder(schema, json(datum)));
  }

  public static byte[] bare(String schema, String datum) {
    Schema parsed = schema(schema);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      new GenericDatumWriter<>(parsed)
          .write(datum(parsed, datum), EncoderFactory.get().directBinaryEncoder(out, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  public static byte[] framed(int id, String schema, String datum) {
    byte[] bare = bare(schema, datum);
    return ByteBuffer.allocate(5 + bare.length).put((byte) 0).putInt(id).put(bare).array();
  }

  /** With a block for each datum. */
  public static byte[] container(String codec, String schema, String... data) {
    Schema parsed = schema(schema);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>(parsed))) {
      file.setCodec(CodecFactory.fromString(codec));
      file.create(parsed, out, SYNC.getBytes(UTF_8));
      for (String datum : data) {
        file.append(datum(parsed, datum));
        file.sync();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
