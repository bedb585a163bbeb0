package io.questdb.kafka.cli.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.questdb.kafka.cli.client.CsvLayout;
import io.questdb.kafka.cli.pipeline.OddLine;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.format.text.CsvLines;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds a CSV's character set, delimiter, header and decimal mark, and the lines that are no rows.
 */
final class CsvAdvisor {
  private static final Charset WESTERN = Charset.forName("windows-1252");
  private static final int MAX_ODD_LINES = 10;
  private static final int MAX_LINES_OF_UNITS = 2;

  private final boolean isUnicode;
  private final CsvLayout layout;
  private final List<String> names;
  private final List<List<String>> rows;
  private final Map<List<String>, OddLine> oddLines = new LinkedHashMap<>();
  private final boolean hasOneLineEach;

  CsvAdvisor(List<byte[]> payloads) {
    isUnicode =
        payloads.stream()
            .allMatch(bytes -> Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8)));
    layout =
        CsvLayout.of(
            payloads.stream()
                .map(bytes -> new String(bytes, isUnicode ? UTF_8 : WESTERN).replace("\ufeff", ""))
                .collect(joining("\n")));

    names =
        IntStream.range(0, layout.width())
            .mapToObj(i -> layout.header() < 0 ? CsvLines.nameAt(i) : CsvLines.name(header(), i))
            .toList();
    // Each record may repeat the title and the header.
    Set<List<String>> top = Set.copyOf(layout.lines().subList(0, layout.header() + 1));
    rows =
        layout.body().stream()
            .filter(fields -> fields.size() == layout.width() && !top.contains(fields))
            .toList();
    hasOneLineEach = rows.size() <= payloads.size();
  }

  private List<String> header() {
    return layout.lines().get(layout.header());
  }

  void advise(Suggestion suggestion) {
    if (rows.isEmpty()) {
      throw new CliException("The CSV has a header, but no rows to learn from");
    } else if (!isUnicode) {
      suggestion.set(
          Options.CHARSET,
          WESTERN.name(),
          "the bytes are not UTF-8. This is a guess: check the accents in preview");
    }
    if (layout.delimiter() != ',') {
      suggestion.set(
          Options.CSV_DELIMITER,
          layout.delimiter() == '\t' ? "tab" : String.valueOf(layout.delimiter()),
          "it gives each line as many fields");
    }
    suggestion.set(
        Options.CSV_COLUMNS,
        String.join(",", names),
        layout.header() < 0
            ? "there is no header. Put your own names here, and in the other options"
            : rows.stream().allMatch(row -> CsvLayout.firstNumberOrTime(row) < 0)
                ? "a guess that the first line is a header, since all lines are text. It gives no"
                    + " row"
                : "these are the names of the header, which gives no row wherever it comes");
    List<String> all = rows.stream().flatMap(List::stream).toList();
    if (all.stream().anyMatch(field -> field.matches("-?\\d+,(\\d{1,2}|\\d{4,})"))
        && all.stream().noneMatch(field -> field.matches("-?\\d+\\.(\\d{1,2}|\\d{4,})"))) {
      suggestion.set(Options.DECIMAL_SEPARATOR, ",", "numbers have a decimal comma");
    } else if (layout.delimiter() == ';'
        && all.stream().noneMatch(field -> field.matches("-?\\d+\\.(\\d{1,2}|\\d{4,})"))) {
      all.stream()
          .filter(field -> field.matches("-?[1-9]\\d{0,2}\\.\\d{3}"))
          .findFirst()
          .ifPresent(
              field ->
                  suggestion.doubt(
                      "The point in "
                          + field
                          + " is read as a decimal point, but may mark thousands. If so, export the"
                          + " numbers without it."));
    }
    if (layout.hasTitle()) {
      suggestion.explain(
          shown(layout.lines().get(0)),
          "it is a title. It gives no row above the header in one record, and alone it is"
              + " rejected");
    } else if (layout.header() > 0) {
      layout.lines().subList(0, layout.header()).forEach(line -> oddLines.put(line, OddLine.TITLE));
    }
    findOddLines();
    oddLines.forEach(
        (line, odd) ->
            suggestion.explain(
                shown(line), "it looks like " + odd.description + ", and is not learnt from"));
  }

  private String shown(List<String> line) {
    return "The line " + Text.quote(String.join(String.valueOf(layout.delimiter()), line));
  }

  /** Such a line has no number or time where the others do, or ends the table. */
  private void findOddLines() {
    List<Integer> numeric =
        IntStream.range(0, layout.width())
            .filter(
                i ->
                    rows.stream().filter(row -> CsvLines.isNumberOrTime(row.get(i))).count() * 2
                        >= rows.size())
            .boxed()
            .toList();
    for (int i = 0; i < rows.size() && !numeric.isEmpty() && oddLines.size() < MAX_ODD_LINES; i++) {
      List<String> row = rows.get(i);
      boolean isLast = i == rows.size() - 1;
      boolean breaksColumn =
          (numeric.get(0) == 0 && !CsvLines.isNumberOrTime(row.get(0)))
              || numeric.stream().map(row::get).anyMatch(CsvAdvisor::isWord);
      boolean isLabelled =
          row.stream().anyMatch(OddLine::saysTotal)
              || (!CsvLines.isNumberOrTime(row.get(0)) && row.contains(""));
      OddLine odd = isLast && isLabelled && holdsSum(row) ? OddLine.TOTALS : OddLine.of(row);
      if (odd != null && isLikely(odd, i, breaksColumn)) {
        oddLines.put(row, odd);
      }
    }
  }

  private boolean isLikely(OddLine odd, int place, boolean breaksColumn) {
    return switch (odd) {
      case TOTALS -> breaksColumn || place == rows.size() - 1;
      case UNITS -> breaksColumn && layout.header() >= 0 && place < MAX_LINES_OF_UNITS;
      case TITLE -> breaksColumn;
    };
  }

  private static boolean isWord(String field) {
    return !field.isBlank()
        && !CsvLines.isNumberOrTime(field)
        && !FieldProfile.isPlaceholder(field);
  }

  /** Whatever its label says, and in whichever language. */
  private boolean holdsSum(List<String> last) {
    List<List<String>> above = rows.subList(0, rows.size() - 1);
    return above.size() > 1
        && IntStream.range(0, last.size())
            .anyMatch(
                i -> {
                  double sum = above.stream().mapToDouble(row -> number(row.get(i))).sum();
                  return sum != 0 && Math.abs(sum - number(last.get(i))) <= Math.abs(sum) * 1e-9;
                });
  }

  private static double number(String field) {
    return field.matches("-?\\d{1,18}([.,]\\d+)?")
        ? Double.parseDouble(field.replace(',', '.'))
        : 0;
  }

  boolean isOdd(Value row) {
    List<String> fields =
        Values.members(row).map(field -> field.isNull() ? "" : ValueText.of(field)).toList();
    return oddLines.containsKey(fields);
  }

  /**
   * A row's time rejects an odd line by itself. Jq must do that where there is none, and must leave
   * the line out where it would take a record's other rows with it.
   */
  void keepOutOddLines(Suggestion suggestion) {
    String condition =
        oddLines.keySet().stream()
            .filter(line -> line.size() == names.size())
            .map(this::condition)
            .distinct()
            .collect(joining(" or "));
    int time =
        names.indexOf(
            suggestion.options.getOrDefault(Options.TIME_FIELD, "").replaceFirst(",.*", ""));
    if (condition.isEmpty()) {
      return;
    } else if (!hasOneLineEach) {
      suggestion.set(
          Options.VALUE_JQ,
          "select((" + condition + ") | not)",
          "it leaves out the lines above, which would reject the other rows of their record");
    } else if (time < 0
        || oddLines.keySet().stream()
            .anyMatch(
                line -> line.size() == names.size() && CsvLines.isNumberOrTime(line.get(time)))) {
      suggestion.set(
          Options.VALUE_JQ,
          "if " + condition + " then error(\"the line is no row of the table\") else . end",
          "it rejects the lines above, which would be stored as rows");
    }
  }

  /** Its numbers are left open, since the next file has other totals. */
  private String condition(List<String> line) {
    return IntStream.range(0, line.size())
        .filter(i -> !CsvLines.isNumberOrTime(line.get(i)))
        .mapToObj(
            i ->
                Jq.field(names.get(i))
                    + " == "
                    + (line.get(i).isEmpty() ? "null" : Jq.string(line.get(i))))
        .collect(joining(" and ", "(", ")"));
  }
}
