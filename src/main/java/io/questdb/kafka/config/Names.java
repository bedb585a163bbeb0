package io.questdb.kafka.config;

import static java.nio.charset.StandardCharsets.UTF_8;

/** QuestDB's rules for the names of tables and columns. */
public final class Names {
  /** The server's default for {@code cairo.max.file.name.length}. */
  public static final int DEFAULT_MAX_LENGTH = 127;

  /** Names become file names, with a suffix. One past the file system's 255 breaks the table. */
  public static final int MAX_BYTES = 230;

  private static final String NEVER_LEGAL = "?,'\"\\/:()+*%~\u007f\ufeff";

  private Names() {}

  /** The form under which QuestDB takes two names for the same. */
  public static String key(String name) {
    char[] chars = name.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = Character.toLowerCase(chars[i]);
    }
    return new String(chars);
  }

  /** The name with {@code _} for each character that a column's name may not hold. */
  public static String column(String name) {
    StringBuilder legal = new StringBuilder(name.length());
    name.codePoints()
        .forEach(c -> legal.appendCodePoint(c == '.' || c == '-' || isNeverLegal(c) ? '_' : c));
    return legal.isEmpty() ? "_" : legal.toString();
  }

  public static boolean isLegalTable(String name) {
    return !name.isEmpty()
        && name.codePoints().noneMatch(Names::isNeverLegal)
        && !name.contains("..")
        && ". ".indexOf(name.charAt(0)) < 0
        && ". ".indexOf(name.charAt(name.length() - 1)) < 0;
  }

  public static boolean fits(String name, int maxLength) {
    return name.length() <= maxLength && name.getBytes(UTF_8).length <= MAX_BYTES;
  }

  /** The name as an SQL identifier. A legal name holds no quote, and none can be escaped. */
  public static String sql(String name) {
    if (name.codePoints().anyMatch(Names::isNeverLegal)) {
      throw new IllegalArgumentException(Text.quote(name) + " is not a legal name");
    }
    return '"' + name + '"';
  }

  private static boolean isNeverLegal(int c) {
    return c < 0x10 || NEVER_LEGAL.indexOf(c) >= 0 || Character.getType(c) == Character.SURROGATE;
  }
}
