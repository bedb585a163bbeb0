package io.questdb.kafka.mapping.convert;

import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types that travel as text in a fixed form. QuestDB would store some bad ones as NULL. */
public final class Identifiers {
  private static final Pattern UUID =
      Pattern.compile(
          "(?:urn:uuid:|\\{)?(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})}?");
  private static final Pattern IPV4 = Pattern.compile("(0|[1-9]\\d{0,2})(\\.(0|[1-9]\\d{0,2})){3}");
  private static final Pattern HEX = Pattern.compile("0x\\p{XDigit}{1,64}");
  public static final String BASE32 = "0123456789bcdefghjkmnpqrstuvwxyz";
  private static final String NULL_UUID = "80000000-0000-0000-8000-000000000000";
  private static final String NULL_LONG256 = "8000000000000000".repeat(4);
  private static final String READ_AS_NULL = "QuestDB would read that value as NULL";

  private Identifiers() {}

  static String character(String text) {
    if (text.length() != 1 || text.charAt(0) == 0 || text.charAt(0) > 127) {
      throw new TypeMismatchException("expected one ASCII character");
    }
    return text;
  }

  static String uuid(String text) {
    if (isCanonicalUuid(text)) {
      return unless(NULL_UUID, text);
    }
    Matcher parts = UUID.matcher(normal(text));
    if (!parts.matches()) {
      throw new TypeMismatchException("expected a UUID of 32 hexadecimal digits");
    }
    return unless(NULL_UUID, parts.replaceFirst("$1-$2-$3-$4-$5"));
  }

  /** The usual form, which needs no pattern. */
  private static boolean isCanonicalUuid(String text) {
    boolean canonical = text.length() == NULL_UUID.length();
    for (int i = 0; canonical && i < text.length(); i++) {
      char c = text.charAt(i);
      canonical =
          NULL_UUID.charAt(i) == '-' ? c == '-' : (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f');
    }
    return canonical;
  }

  static String ipv4(String text) {
    String address = text.strip();
    if (!IPV4.matcher(address).matches()
        || Arrays.stream(address.split("\\.")).anyMatch(part -> Integer.parseInt(part) > 255)) {
      throw new TypeMismatchException(
          "expected an IPv4 address such as 192.0.2.1, with no leading zeros");
    }
    return unless("0.0.0.0", address);
  }

  static String geohash(String text, int bits) {
    String hash = normal(text);
    int length = (bits + 4) / 5;
    int spareBits = (1 << (length * 5 - bits)) - 1;
    if (hash.length() != length
        || hash.chars().anyMatch(c -> BASE32.indexOf(c) < 0)
        || (BASE32.indexOf(hash.charAt(length - 1)) & spareBits) != 0) {
      throw new TypeMismatchException(
          "expected a geohash of " + length + " characters that holds " + bits + " bits");
    }
    return hash;
  }

  public static String long256(Value value) {
    String text = normal(ValueText.of(value));
    BigDecimal number =
        HEX.matcher(text).matches()
            ? new BigDecimal(new BigInteger(text.substring(2), 16))
            : Numbers.exact(value);
    if (number.signum() < 0
        || number.stripTrailingZeros().scale() > 0
        || number.toBigInteger().bitLength() > 256) {
      throw new TypeMismatchException(
          "expected a whole number from 0 to 2^256-1, or 0x and its hexadecimal digits");
    }
    String hex = unless(NULL_LONG256, number.toBigInteger().toString(16));
    return (hex.length() % 2 == 0 ? "0x" : "0x0") + hex;
  }

  private static String normal(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  private static String unless(String nullForm, String text) {
    if (text.equals(nullForm)) {
      throw new TypeMismatchException(READ_AS_NULL);
    }
    return text;
  }
}
