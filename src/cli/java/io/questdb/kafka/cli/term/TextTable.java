package io.questdb.kafka.cli.term;

import io.questdb.kafka.text.Text;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints rows under their column names. Columns that do not fit the width follow in further blocks.
 */
public final class TextTable {
  private static final int MAX_CELL = 40;
  private static final String GAP = "  ";

  private TextTable() {}

  public static void print(Terminal terminal, List<String> names, List<List<String>> rows) {
    int screen = terminal.width();
    int maxCell = Math.min(MAX_CELL, screen - GAP.length());
    List<List<String>> lines =
        Stream.concat(Stream.of(names), rows.stream())
            .map(row -> row.stream().map(cell -> shorten(cell, maxCell)).toList())
            .toList();
    int[] widths =
        IntStream.range(0, names.size())
            .map(c -> lines.stream().mapToInt(row -> width(row.get(c))).max().orElse(0))
            .toArray();
    for (int from = 0, to; from < widths.length; from = to) {
      long used = 0;
      for (to = from;
          to < widths.length && (to == from || used + GAP.length() + widths[to] <= screen);
          to++) {
        used += GAP.length() + widths[to];
      }
      for (int r = 0; r < lines.size(); r++) {
        StringBuilder line = new StringBuilder();
        for (int c = from; c < to; c++) {
          String cell = lines.get(r).get(c);
          line.append(GAP).append(cell).append(" ".repeat(widths[c] - width(cell)));
        }
        String text = line.toString().stripTrailing();
        terminal.out.println(r == 0 ? terminal.bold(text) : text);
      }
      terminal.out.println();
    }
  }

  private static String shorten(String text, int max) {
    String line = Text.oneLine(text, max);
    if (width(line) <= max) {
      return line;
    }
    while (width(line) >= max) {
      line = line.substring(0, line.offsetByCodePoints(line.length(), -1));
    }
    return line + "…";
  }

  /** East Asian characters and emoji take two cells, and combining marks none. */
  private static int width(String text) {
    return text.codePoints()
        .map(
            c -> {
              if (Character.getType(c) == Character.NON_SPACING_MARK
                  || Character.getType(c) == Character.FORMAT) {
                return 0;
              }
              return (c >= 0x2e80 && c < 0xd800) || (c >= 0xff01 && c <= 0xff60) || c >= 0x1f300
                  ? 2
                  : 1;
            })
        .sum();
  }
}
