package io.questdb.kafka.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a payload's first bytes show it to be. Bytes that could be two things are unknown. */
public enum Guess {
  GZIP("\\x1f\\x8b", "value.compression=gzip"),
  ZLIB("x[\\x01\\x9c\\xda]", "value.compression=zlib"),
  ZSTD("\\(\\xb5/\\xfd", "value.compression=zstd"),
  SNAPPY("\\xff\\x06\\x00\\x00sNaPpY", "value.compression=snappy"),
  AVRO("Obj\\x01", "value.format=avro"),
  JSON("\\s*+(\\[\\s*+)*+\\{\\s*+[\"}]", "value.format=json"),
  SYSLOG("<\\d{1,3}>", "value.format=text and value.jq=syslog"),
  XML("\\s*+<[?!A-Za-z_]", "value.format=xml"),
  MSGPACK(
      "([\\x91-\\x9f]|\\xdc..)?([\\x81-\\x8f]|\\xde..)([\\xa1-\\xbf]|\\xd9.)[A-Za-z_@$]",
      "value.format=msgpack"),
  CBOR(
      "(\\xd9\\xd9\\xf7|[\\x81-\\x97\\x9f])?([\\xa1-\\xb7\\xbf]|\\xb8.)([a-w]|x.)[A-Za-z_@$]",
      "value.format=cbor"),
  /** Not FIX, whose keys are numbers, nor pairs with anything but a space between them. */
  LOGFMT(
      "(?!\\d++=|sep=)[\\w.@-]++=((\"[^\"]*+\"|[^\\s\"]*+)(?<![,;])"
          + " ++[\\w.@-]++=|(\"[^\"]*+\"|[^\\s\"=]*+)\\s*+$)",
      "value.format=text and value.jq=logfmt"),
  INFLUX(
      "(?:#[^\\n]*+\\n)*+[^\\s{\\[\"](?:\\\\.|[^\\s\\\\])*+ (?:\\\\.|[^\\s=\\\\])++=[\\w\"+.-]",
      "value.format=influx"),
  CSV(
      "[^\\x00-\\x1f{\\[,;|=]*+[,;|\\t](?![^,;|\\s]*=)[^\\x00-\\x08\\x0e-\\x1f{]++$",
      "value.format=csv"),
  UNKNOWN("", "");

  public static final int LOOKED_AT = 2000;

  /**
   * The sentence that names the option for these bytes, with a space before it. Empty if unknown.
   */
  public final String advice;

  private final Pattern start;

  Guess(String start, String setting) {
    this.start = Pattern.compile("(?:\\xef\\xbb\\xbf)?+" + start, Pattern.DOTALL);
    advice =
        setting.isEmpty()
            ? ""
            : " The bytes look like "
                + name().toLowerCase(Locale.ROOT).replace("influx", "InfluxDB line protocol")
                + ": set "
                + setting
                + ".";
  }

  public static Guess of(byte[] bytes) {
    String head = new String(bytes, 0, Math.min(bytes.length, LOOKED_AT), ISO_8859_1);
    List<Guess> matches =
        Stream.of(values()).filter(guess -> guess.start.matcher(head).lookingAt()).toList();
    if (matches.containsAll(List.of(MSGPACK, CBOR))) {
      // As CBOR, the third byte would give the length of a key.
      int keyEnd = Math.min(head.length(), 3 + Math.max(0, head.charAt(2) - '`'));
      return head.substring(3, keyEnd).matches("[ -~]*") ? UNKNOWN : MSGPACK;
    }
    return matches.get(0);
  }

  public boolean isCompression() {
    return compareTo(SNAPPY) <= 0;
  }
}
