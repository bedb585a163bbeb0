package io.questdb.kafka.format.text;

import java.util.List;
import java.util.regex.Pattern;

/** What the lines of a CSV that are no rows look like: a header, a title and Excel's first line. */
public final class CsvLines {
  /** Names the delimiter, which is its group. */
  public static final Pattern SEP_LINE =
      Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[,;\t]*+(?:\r\n?|\n|\\z)");

  private static final Pattern NUMBER_OR_TIME =
      Pattern.compile("[-+]?\\.?\\d(?:[\\d.,:/ TZeE+-]|[AP]M|UTC)*+");

  private CsvLines() {}

  /** For a field that the header leaves without a name, such as the index that pandas writes. */
  public static String nameAt(int index) {
    return "field" + (index + 1);
  }

  /**
   * What {@code csv.columns} calls a header's field. That list can hold no comma and no name twice.
   */
  public static String name(List<String> header, int index) {
    String name = header.get(index).replace(',', '_').replace('\r', '_').replace('\n', '_').strip();
    if (name.isEmpty()) {
      return nameAt(index);
    }
    return header.indexOf(header.get(index)) < index ? name + "_" + (index + 1) : name;
  }

  static boolean isHeader(List<String> fields, List<String> names) {
    int same = 0;
    while (fields.size() == names.size()
        && same < names.size()
        && (names.get(same).equalsIgnoreCase(fields.get(same))
            || names.get(same).equalsIgnoreCase(name(fields, same)))) {
      same++;
    }
    return same == names.size();
  }

  public static boolean isNumberOrTime(String field) {
    return NUMBER_OR_TIME.matcher(field).matches();
  }

  /**
   * Whether a line above a header of this width is a title, a comment or the names of groups. A row
   * can be there too, where files are joined, so a line that may be one is no title.
   */
  public static boolean isTitle(List<String> fields, int width) {
    List<String> filled = fields.stream().filter(field -> !field.isBlank()).distinct().toList();
    return filled.isEmpty()
        || (!isNumberOrTime(filled.get(0))
            && (filled.get(0).matches("(?s)#.*|.*:")
                || filled.size() * 2 <= width
                || (filled.size() < width && filled.stream().noneMatch(CsvLines::isNumberOrTime))));
  }
}
