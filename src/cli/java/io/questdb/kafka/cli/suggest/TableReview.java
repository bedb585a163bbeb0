package io.questdb.kafka.cli.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Judges the rows that a config gave, since a message can be stored and still be of no use. */
final class TableReview {
  private static final Pattern TIME_IN_JSON = Pattern.compile("\"([^\"]{1,40})\":\"?\\d");

  private static final Pattern JSON = Pattern.compile("(?s)\\[[\\[{\"\\d-].*]|\\{\".*}");
  private static final Pattern BASE64_OF_JSON = Pattern.compile("eyJ[A-Za-z0-9+/]++=*");
  private static final Pattern WITH_UNIT =
      Pattern.compile("-?[\\d.,]++(?: ?[%°€$]\\S{0,3}| \\D{1,6})|[€$£] ?-?[\\d.,]++");

  private static final Pattern GROUPED_DIGITS =
      Pattern.compile(":(\"-?\\d{1,3}(?:[,.'\\h]\\d{3}){1,6}(?:[,.]\\d+)?\")");

  private final Suggestion suggestion;
  private final Table table;
  private final List<ObjectNode> rows;
  private final List<Column> fields;

  private TableReview(Trial trial, Table table) {
    this.suggestion = trial.suggestion;
    this.table = table;
    rows =
        trial.firstRows.stream()
            .filter(row -> row.table().equals(table.name()))
            .map(RowCollector.Row::cells)
            .toList();
    fields =
        table.columns().values().stream()
            .filter(
                column ->
                    !column.key().equals(table.timeColumn())
                        && (MetadataColumn.of(column.key()) == null
                            || MetadataColumn.of(column.key()) == MetadataColumn.HEADER))
            .toList();
  }

  static void run(Trial trial) {
    if (trial.rows == 0) {
      trial.suggestion.doubt("The config gives no row at all.");
    }
    for (Table table : trial.tables) {
      new TableReview(trial, table).review();
    }
  }

  private void review() {
    fields.stream().filter(column -> column.type().isText()).forEach(this::reviewText);
    if (suggestion.options.containsKey(Options.TIME_FIELD)) {
      NaturalKey.advise(
          Objects.requireNonNull(table.columns().get(table.timeColumn())),
          fields,
          rows,
          suggestion);
    }
  }

  private void reviewText(Column column) {
    List<String> cells =
        rows.stream()
            .filter(row -> row.has(column.name()))
            .map(row -> row.path(column.name()).asText())
            .toList();
    if (cells.isEmpty()) {
      return;
    } else if (cells.stream().allMatch(BASE64_OF_JSON.asMatchPredicate())) {
      suggestion.doubt(
          Text.quote(column.name())
              + " looks like JSON in base64, and stays so. To store its fields, apply @base64d |"
              + " fromjson to it in value.jq.");
    } else if (cells.stream().allMatch(WITH_UNIT.asMatchPredicate())) {
      suggestion.explain(
          column.name(),
          "it stays text, since its numbers come with a unit, as in "
              + Text.quote(cells.get(0))
              + ". To compute with them, cut that off in value.jq");
    }
    reviewJson(column, cells.stream().filter(JSON.asMatchPredicate()).toList());
  }

  private void reviewJson(Column column, List<String> texts) {

    if (texts.isEmpty()) {
      return;
    } else if (column.name().equals(suggestion.options.get(Options.RESCUE_COLUMN))) {
      suggestion.explain(
          column.name(),
          "it has values in "
              + Terminal.count(texts.size(), "row")
              + ", such as "
              + Text.oneLine(texts.get(0), 100)
              + ", whose own columns are NULL");
      texts.stream()
          .flatMap(text -> GROUPED_DIGITS.matcher(text).results())
          .findFirst()
          .ifPresent(
              number ->
                  suggestion.doubt(
                      "A number with a mark between its thousands, such as "
                          + number.group(1)
                          + ", would be NULL, so sums would lack the largest values. Export the"
                          + " numbers without it."));
      return;
    }
    String finding = "it stays JSON text, such as " + Text.oneLine(texts.get(0), 100);
    boolean hasTimes =
        TIME_IN_JSON
            .matcher(texts.get(0))
            .results()
            .anyMatch(member -> FieldTimes.isTimeName(member.group(1)));
    boolean hasAllNumbers =
        texts.get(0).matches("(?s).*[:,\\[]-?\\d.*")
            && rows.stream()
                .flatMap(row -> fields.stream().map(field -> row.path(field.name())))
                .noneMatch(cell -> cell.isNumber() || cell.isArray());
    if (suggestion.doubts.isEmpty()
        && (hasAllNumbers || (hasTimes && !suggestion.options.containsKey(Options.TIME_FIELD)))) {
      suggestion.doubt(
          "The readings seem to be in %s, but %s. For a row for each, write a value.jq."
              .formatted(Text.quote(column.name()), finding));
    } else {
      suggestion.explain(column.name(), finding);
    }
  }
}
