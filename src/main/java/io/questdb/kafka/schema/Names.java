package io.questdb.kafka.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.questdb.kafka.text.Text;
import java.util.Collection;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** QuestDB's rules for the names of tables and columns. */
public final class Names {
  /** The server's default for {@code cairo.max.file.name.length}. */
  public static final int DEFAULT_MAX_LENGTH = 127;

  /** Names become file names, with a suffix. One past the file system's 255 breaks the table. */
  public static final int MAX_BYTES = 230;

  private static final String NEVER_LEGAL = "?,'\"\\/:()+*%~\u007f\ufeff";

  private static final Pattern HIDDEN =
      Pattern.compile("telemetry|telemetry_config|_query_trace|sys\\..*");
  private static final Pattern RESERVED =
      Pattern.compile(
          "telemetry_config|_query_trace|sys\\.(telemetry.*|acl_.*|column_versions_purge_log|text_import_log)");

  private Names() {}

  /** The name in lower case, as QuestDB compares names. */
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

  /** The name with {@code _} for each character that a table's name may not hold where it is. */
  public static String table(String name) {
    if (name.isEmpty() || isLegalTable(name)) {
      return name;
    }
    StringBuilder legal = new StringBuilder(name.length());
    name.codePoints().forEach(c -> legal.appendCodePoint(isNeverLegal(c) ? '_' : c));
    return legal.toString().replaceAll("^[. ]|[. ]$|(?<=\\.)\\.", "_");
  }

  /** Why no table can have the name, to follow that name in a sentence. Null if one can. */
  public static @Nullable String tableNameFault(String name) {
    if (!isLegalTable(name) || !fits(name, MAX_BYTES)) {
      return "is a name that QuestDB refuses: it is too long, holds one of ? , ' \" \\ / : ( ) + *"
          + " % ~, or starts or ends with a dot or a space";
    }
    return RESERVED.matcher(key(name)).matches() ? "is one of QuestDB's own tables" : null;
  }

  /** Whether {@code tables()} leaves the name out, even if a user created the table. */
  public static boolean isHiddenTable(String name) {
    return HIDDEN.matcher(key(name)).matches();
  }

  private static boolean isLegalTable(String name) {
    for (int at = 0; at < name.length(); at = name.offsetByCodePoints(at, 1)) {
      if (isNeverLegal(name.codePointAt(at))) {
        return false;
      }
    }
    return !name.isEmpty()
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

  public static String sql(Collection<String> names) {
    return names.stream().map(Names::sql).collect(joining(", "));
  }

  private static boolean isNeverLegal(int c) {
    return c < 0x10 || NEVER_LEGAL.indexOf(c) >= 0 || Character.getType(c) == Character.SURROGATE;
  }
}
