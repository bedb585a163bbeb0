package io.questdb.kafka.cli.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.format.text.CsvLines;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a CSV's character set, delimiter, header and decimal mark. */
final class CsvAdvisor {
  private static final Charset WESTERN = Charset.forName("windows-1252");
  private static final ObjectReader LINES =
      new CsvMapper().readerForListOf(String.class).with(CsvParser.Feature.TRIM_SPACES);
  private static final Pattern DATA = Pattern.compile("[-+]?\\d[\\d.,:/ TZ+-]*");

  private final Suggestion suggestion;
  private final List<String> lines;

  CsvAdvisor(List<byte[]> payloads, Suggestion suggestion) {
    this.suggestion = suggestion;
    boolean unicode =
        payloads.stream()
            .allMatch(bytes -> Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8)));
    if (!unicode) {
      suggestion.set(
          Options.CHARSET,
          WESTERN.name(),
          "the bytes are not UTF-8. This is a guess: check the accents in preview");
    }
    lines =
        payloads.stream()
            .flatMap(
                bytes -> new String(bytes, unicode ? UTF_8 : WESTERN).replace("\ufeff", "").lines())
            .filter(line -> !line.isBlank())
            .limit(1000)
            .toList();
  }

  void advise() {
    // With decimal commas, commas can be as regular as the delimiter, so they come last.
    String delimiter =
        Stream.of("\t", ";", "|", ",")
            .max(Comparator.comparingLong(this::regularLines))
            .orElseThrow();
    if (!delimiter.equals(",")) {
      suggestion.set(
          Options.CSV_DELIMITER,
          delimiter.equals("\t") ? "tab" : delimiter,
          "it gives each line as many fields");
    }
    List<String> first = fields(lines.get(0), delimiter);
    List<String> names =
        IntStream.range(0, first.size())
            .mapToObj(i -> first.get(i).isEmpty() ? CsvLines.nameAt(i) : first.get(i))
            .toList();
    if (names.stream().noneMatch(name -> DATA.matcher(name).matches())
        && Set.copyOf(names).size() == names.size()) {
      if (names.stream().noneMatch(name -> name.contains(","))) {
        suggestion.set(
            Options.CSV_COLUMNS,
            String.join(",", names),
            "the first line is a header, and gives no row wherever it comes");
      } else {
        suggestion.explain(
            Options.CSV_COLUMNS, "a name has a comma, so each record must start with the header");
      }
    } else {
      suggestion.set(
          Options.CSV_COLUMNS,
          IntStream.range(0, first.size()).mapToObj(CsvLines::nameAt).collect(joining(",")),
          "there is no header. Put your own names here, and in the other options");
    }
    List<String> all = lines.stream().flatMap(line -> fields(line, delimiter).stream()).toList();
    if (all.stream().anyMatch(field -> field.matches("-?\\d+,(\\d{1,2}|\\d{4,})"))
        && all.stream().noneMatch(field -> field.matches("-?\\d+\\.(\\d{1,2}|\\d{4,})"))) {
      suggestion.set(Options.DECIMAL_SEPARATOR, ",", "numbers have a decimal comma");
    }
  }

  private long regularLines(String delimiter) {
    int count = fields(lines.get(0), delimiter).size();
    return count < 2
        ? 0
        : lines.stream().filter(line -> fields(line, delimiter).size() == count).count();
  }

  /** A line that ends inside quotes, or is no CSV with this delimiter, is one field. */
  private static List<String> fields(String line, String delimiter) {
    try {
      return LINES
          .with(CsvSchema.emptySchema().withColumnSeparator(delimiter.charAt(0)))
          .readValue(line);
    } catch (IOException e) {
      return List.of(line);
    }
  }
}
