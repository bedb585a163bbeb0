package io.questdb.kafka.cli.current;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.zip.CRC32;

/**
 * A comment that tells a view of this command's from a user's, even from a copy that was edited.
 */
final class Signature {
  private Signature() {}

  static String sign(String query) {
    CRC32 checksum = new CRC32();
    checksum.update(query.replaceAll("\\s", "").getBytes(UTF_8));
    return "/* questdb-kafka-sink current "
        + HexFormat.of().toHexDigits((int) checksum.getValue())
        + " */\n"
        + query;
  }

  static boolean isSigned(String sql) {
    String[] parts = sql.strip().split("(?<=\\*/)", 2);
    return parts.length == 2 && sign(parts[1]).startsWith(parts[0] + "\n");
  }
}
