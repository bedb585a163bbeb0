package io.questdb.kafka.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.UntypedText;
import io.questdb.kafka.value.Value;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;

/** RFC 4180, with a message for each line. */
public final class CsvFormat implements Format {
  private static final String USUAL_DELIMITERS = ",;\t|";

  private static final String IF_A_TITLE =
      " If its first line is a title, name the fields in csv.columns.";

  private record Line(int number, List<String> fields) {}

  private final CsvFactory factory =
      CsvFactory.builder().enable(CsvParser.Feature.TRIM_SPACES).build();
  private final CsvSchema schema;
  private final PayloadConfig config;
  private final Payloads payloads;
  private final ParseLimits limits;
  private final UntypedText untyped;

  public CsvFormat(PayloadConfig config, Payloads payloads, ParseLimits limits) {
    this.config = config;
    this.payloads = payloads;
    this.limits = limits;
    schema = CsvSchema.emptySchema().withColumnSeparator(config.csvDelimiter());
    untyped = new UntypedText(config.decimalComma());
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    String text = payloads.text(blank.record());
    Matcher sep = CsvLines.SEP_LINE.matcher(text);
    boolean hasSepLine = sep.lookingAt();
    List<String> names = config.csvColumns();
    // Lines that look like a title are held back. They become rows unless the header follows.
    List<Line> titles = new ArrayList<>();
    boolean atTop = !names.isEmpty() && (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0);
    try (CsvParser parser = factory.createParser(new StringReader(text))) {
      parser.setSchema(hasSepLine ? schema.withColumnSeparator(sep.group(1).charAt(0)) : schema);
      for (boolean skips = hasSepLine; parser.nextToken() != null; skips = false) {
        Line line = new Line(parser.currentLocation().getLineNr(), fields(parser));
        if (skips || line.fields.stream().allMatch(String::isBlank)) {
          continue;
        }
        if (names.isEmpty()) {
          names = header(line.fields, text);
        } else if (CsvLines.isHeader(line.fields, names)) {
          titles.clear();
          atTop = false;
        } else if (atTop && CsvLines.isTitle(line.fields, names.size())) {
          titles.add(line);
        } else {
          atTop = false;
          addRows(titles, names, text, blank, messages);
          messages.add(blank.with(row(names, checked(line, names, text))));
        }
      }
      addRows(titles, names, text, blank, messages);
    } catch (IOException | RuntimeException e) {
      throw FormatAdvice.malformed("CSV", withLine(e), start(text), Guess.CSV);
    }
    if (messages.isEmpty() && config.csvColumns().isEmpty() && !names.isEmpty()) {
      throw rejection(
          "has one line, which is taken for its header. Name the fields in csv.columns.", text);
    }
  }

  private void addRows(
      List<Line> held, List<String> names, String text, Message blank, List<Message> messages) {
    for (Line line : held) {
      messages.add(blank.with(row(names, checked(line, names, text))));
    }
    held.clear();
  }

  private List<String> checked(Line line, List<String> names, String text) {
    List<String> fields = line.fields;
    String source = config.csvColumns().isEmpty() ? "its header" : "csv.columns";
    if (fields.size() != names.size()) {
      throw rejection(
          "has %d fields on line %d, and %s has %d.%s%s"
              .formatted(
                  fields.size(),
                  line.number,
                  source,
                  names.size(),
                  otherDelimiter(fields),
                  config.csvColumns().isEmpty() && names.size() == 1 ? IF_A_TITLE : ""),
          text);
    } else if (names.contains(fields.get(0)) && fields.containsAll(names)) {
      throw rejection(
          "has a header on line %d whose order is not that of %s.".formatted(line.number, source),
          text);
    }
    return fields;
  }

  private List<String> fields(CsvParser parser) throws IOException {
    List<String> fields = new ArrayList<>();
    while (parser.nextToken() == JsonToken.VALUE_STRING) {
      limits.countValue();
      fields.add(parser.getText());
    }
    return fields;
  }

  private List<String> header(List<String> fields, String text) {
    if (!otherDelimiter(fields).isEmpty()) {
      throw rejection("has a header of one field." + otherDelimiter(fields), text);
    } else if (fields.stream().anyMatch(name -> untyped.read(name).kind == Value.Kind.DOUBLE)) {
      throw rejection(
          "has a number in its first line, which is taken for its header. Name the fields in"
              + " csv.columns.",
          text);
    }
    if (Collections.frequency(fields, "") > 1) {
      throw rejection("has a header with several empty names." + IF_A_TITLE, text);
    }
    RepeatedKeys.refuseIn(row(fields, fields));
    return fields;
  }

  private String otherDelimiter(List<String> fields) {
    return USUAL_DELIMITERS
        .chars()
        .filter(
            mark ->
                mark != config.csvDelimiter()
                    && fields.get(0).indexOf(mark) >= 0
                    && (fields.size() == 1 || mark != ','))
        .mapToObj(
            mark ->
                " Set csv.delimiter="
                    + (mark == '\t' ? "tab" : Character.toString(mark))
                    + " if that is its delimiter.")
        .findFirst()
        .filter(advice -> fields.size() == 1 || !config.csvColumns().isEmpty())
        .orElse("");
  }

  private Value row(List<String> names, List<String> fields) {
    limits.countValue();
    Value.Members members = new Value.Members();
    for (int i = 0; i < names.size(); i++) {
      members.add(names.get(i), untyped.read(fields.get(i)));
    }
    return members.as(Value.Kind.OBJECT);
  }

  private static Exception withLine(Exception e) {
    return e instanceof JsonProcessingException csv && csv.getLocation() != null
        ? new IOException(csv.getOriginalMessage() + " on line " + csv.getLocation().getLineNr())
        : e;
  }

  private static byte[] start(String text) {
    return text.substring(0, Math.min(text.length(), Guess.LOOKED_AT)).getBytes(UTF_8);
  }

  private static Rejection rejection(String problem, String text) {
    return Rejection.Cause.MALFORMED.because(
        "The CSV " + problem + FormatAdvice.forBytes(start(text), Guess.CSV));
  }
}
