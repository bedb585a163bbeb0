package io.questdb.kafka.cli.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.text.CsvLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a person would read the start of a CSV.
 *
 * @param lines the fields of each line that is not blank
 * @param width the number of fields that most lines have
 * @param header its place among the lines, or -1
 */
public record CsvLayout(
    char delimiter, List<List<String>> lines, int width, int header, boolean hasSepLine) {
  /** So many characters, or so many lines, are enough to tell. */
  static final int HEAD = 256 << 10;

  static final int HEAD_LINES = 200;

  private static final ObjectReader READER =
      new CsvMapper()
          .readerForListOf(String.class)
          .with(CsvParser.Feature.TRIM_SPACES)
          .with(CsvParser.Feature.WRAP_AS_ARRAY);
  private static final int MAX_LINES_ABOVE_HEADER = 100;

  /** Whether the start of a text is a table, and most lines that show a format are CSV. */
  public static boolean isCsv(String text) {
    String head = text.substring(0, Math.min(text.length(), HEAD));
    List<Guess> guesses =
        head.lines()
            .limit(HEAD_LINES)
            .filter(line -> !line.startsWith("#") && !CsvLines.SEP_LINE.matcher(line).matches())
            .map(line -> Guess.of(line.getBytes(ISO_8859_1)))
            .filter(guess -> guess != Guess.UNKNOWN)
            .toList();
    return !head.matches("(?s)\\s*+[{\\[].*")
        && Collections.frequency(guesses, Guess.CSV) * 2 > guesses.size()
        && of(head).isTable();
  }

  /** With decimal commas, commas can be as regular as the delimiter, so they come last. */
  public static CsvLayout of(String text) {
    String head = text.substring(0, Math.min(text.length(), HEAD));
    return of(
        text,
        Stream.of('\t', ';', '|', ',')
            .map(delimiter -> of(head, delimiter))
            .max(Comparator.comparingLong(CsvLayout::regularLines))
            .orElseThrow()
            .delimiter);
  }

  public static CsvLayout of(String text, char delimiter) {
    Matcher sep = CsvLines.SEP_LINE.matcher(text);
    return sep.lookingAt()
        ? withLines(text.substring(sep.end()), sep.group(1).charAt(0), true)
        : withLines(text, delimiter, false);
  }

  private static CsvLayout withLines(String text, char delimiter, boolean hasSepLine) {
    List<List<String>> lines = lines(text, delimiter);
    int width = commonest(lines.stream().map(List::size).filter(size -> size > 1)).orElse(1);
    return new CsvLayout(delimiter, lines, width, header(lines, width), hasSepLine);
  }

  /** As far as the text is CSV. */
  public static List<List<String>> lines(String text, char delimiter) {
    List<List<String>> lines = new ArrayList<>();
    try (MappingIterator<List<String>> parsed =
        READER.with(CsvSchema.emptySchema().withColumnSeparator(delimiter)).readValues(text)) {
      while (parsed.hasNextValue()) {
        lines.add(parsed.nextValue());
      }
    } catch (IOException rejectedWhenTheConfigIsTried) {
      // The lines so far show the layout.
    }
    lines.removeIf(fields -> fields.stream().allMatch(String::isBlank));
    return lines;
  }

  /** Of the lines above the first number or time in its usual column, the one with most names. */
  private static int header(List<List<String>> lines, int width) {
    int column =
        commonest(
                lines.stream()
                    .filter(fields -> fields.size() == width)
                    .map(CsvLayout::firstNumberOrTime)
                    .filter(index -> index >= 0))
            .orElse(-1);
    int header = -1;
    long most = 0;
    for (int i = 0; i < Math.min(lines.size(), MAX_LINES_ABOVE_HEADER); i++) {
      List<String> fields = lines.get(i);
      long names = fields.stream().filter(field -> !field.isBlank()).distinct().count();
      if (fields.size() != width) {
        continue;
      } else if (column >= 0 && CsvLines.isNumberOrTime(fields.get(column))) {
        break;
      } else if (names > most && firstNumberOrTime(fields) < 0) {
        header = i;
        most = names;
      }
      if (column < 0 && !CsvLines.isTitle(fields, width)) {
        break;
      }
    }
    return header;
  }

  /** -1 if it has none. */
  public static int firstNumberOrTime(List<String> fields) {
    return IntStream.range(0, fields.size())
        .filter(i -> CsvLines.isNumberOrTime(fields.get(i)))
        .findFirst()
        .orElse(-1);
  }

  /** Of two that are as common, the one that comes later, since titles come first. */
  private static Optional<Integer> commonest(Stream<Integer> values) {
    Map<Integer, Integer> counts = new HashMap<>();
    Integer best = null;
    for (Integer value : values.toList()) {
      if (counts.merge(value, 1, Integer::sum) >= counts.getOrDefault(best, 0)) {
        best = value;
      }
    }
    return Optional.ofNullable(best);
  }

  private long regularLines() {
    return width < 2 ? 0 : lines.stream().filter(fields -> fields.size() == width).count();
  }

  /** The lines below the header. */
  public List<List<String>> body() {
    return lines.subList(header + 1, lines.size());
  }

  /** Prose and logs have commas too, but not as many on each line, or only before milliseconds. */
  private boolean isTable() {
    List<List<String>> rows = body().stream().filter(fields -> fields.size() == width).toList();
    return width > 1
        && rows.size() * 3 >= body().size() * 2
        && rows.stream()
            .noneMatch(
                row -> row.get(0).matches(".*:\\d\\d") && row.get(1).matches("\\d{3} +\\D.*"))
        && (header < 0
            || lines.get(header).stream()
                .noneMatch(name -> name.matches("(?s).{80,}|.*\\w(=|:\\d).*")));
  }

  /** Whether there are lines above the header, and the format leaves all of them out. */
  public boolean hasTitle() {
    return header > 0
        && lines.subList(0, header).stream().allMatch(fields -> CsvLines.isTitle(fields, width));
  }
}
