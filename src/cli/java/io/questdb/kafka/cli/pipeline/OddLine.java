package io.questdb.kafka.cli.pipeline;

import io.questdb.kafka.cli.client.CsvLayout;
import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.config.ValueFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A line of a CSV that is none of its rows. */
public enum OddLine {
  TITLE("a title or a note"),
  UNITS("a row of units"),
  TOTALS("a row of totals");

  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iu)(grand |sub-?"
              + " ?)?(totals?|sum|summe|gesamt(summe)?|totale|totaal|somme|average|итого|合计|合計)\\W*");
  private static final Pattern UNIT =
      Pattern.compile("(?s)[\\[(].*[\\])]|.{0,12}|[ymdhs:./ -]+", Pattern.CASE_INSENSITIVE);

  private static final Pattern DELIMITER = Pattern.compile("[,;|\t]");

  public final String description;

  OddLine(String description) {
    this.description = description;
  }

  /** What a line looks like by itself, which is no proof. Null if it looks like a row. */
  public static @Nullable OddLine of(List<String> fields) {
    List<String> filled = fields.stream().filter(field -> !field.isBlank()).toList();
    if (filled.isEmpty()) {
      return null;
    } else if (CsvLayout.firstNumberOrTime(filled) >= 0) {
      return saysTotal(filled.get(0)) ? TOTALS : null;
    }
    return (filled.size() > 1 || fields.get(0).isBlank())
            && filled.stream().allMatch(field -> UNIT.matcher(field).matches())
        ? UNITS
        : TITLE;
  }

  public static boolean saysTotal(String field) {
    return TOTAL.matcher(field).matches();
  }

  /** The sentence that starts the rejection of a record, if its first odd line may be the cause. */
  static String explain(byte @Nullable [] record, FieldConfig fields) {
    PayloadConfig config = fields.payload();
    if (record == null
        || fields.format() != ValueFormat.CSV
        || config.compression() != PayloadConfig.Compression.NONE) {
      return "";
    }
    List<List<String>> lines =
        CsvLayout.lines(new String(record, config.charset()), config.csvDelimiter());
    if (lines.size() == 1) {
      OddLine odd = of(lines.get(0));
      return odd == null || config.csvColumns().isEmpty() || isHeader(lines.get(0), config)
          ? ""
          : "The line looks like " + odd.description + ". ";
    }
    return !lines.isEmpty() && of(lines.get(lines.size() - 1)) == TOTALS
        ? "The last line looks like " + TOTALS.description + ". "
        : "";
  }

  /** Whether it names most columns, though in another order, number or delimiter. */
  private static boolean isHeader(List<String> line, PayloadConfig config) {
    List<String> names =
        line.stream().flatMap(DELIMITER::splitAsStream).map(String::strip).toList();
    return config.csvColumns().stream()
                .filter(column -> names.stream().anyMatch(column::equalsIgnoreCase))
                .count()
            * 2
        > config.csvColumns().size();
  }
}
