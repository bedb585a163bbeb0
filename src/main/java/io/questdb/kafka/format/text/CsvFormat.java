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
import java.util.List;

/** RFC 4180, with a message for each line. */
public final class CsvFormat implements Format {
  private static final String USUAL_DELIMITERS = ",;\t|";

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
    List<String> names = config.csvColumns();
    try (CsvParser parser = factory.createParser(new StringReader(text))) {
      parser.setSchema(schema);
      while (parser.nextToken() != null) {
        int line = parser.currentLocation().getLineNr();
        List<String> fields = fields(parser);
        if (fields.stream().allMatch(String::isBlank)) {
          continue;
        }
        if (names.isEmpty()) {
          names = header(fields, text);
        } else if (fields.size() != names.size()) {
          throw rejection(
              "has %d fields on line %d, and %s has %d.%s"
                  .formatted(
                      fields.size(),
                      line,
                      config.csvColumns().isEmpty() ? "its header" : "csv.columns",
                      names.size(),
                      otherDelimiter(fields)),
              text);
        } else if (!repeats(names, fields)) {
          messages.add(blank.with(row(names, fields)));
        }
      }
    } catch (IOException | RuntimeException e) {
      throw FormatAdvice.malformed("CSV", withLine(e), start(text), Guess.CSV);
    }
    if (messages.isEmpty() && config.csvColumns().isEmpty() && !names.isEmpty()) {
      throw rejection(
          "has one line, which is taken for its header. Name the fields in csv.columns.", text);
    }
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

  /** For a field that the header leaves without a name, such as the index that pandas writes. */
  public static String nameAt(int index) {
    return "field" + (index + 1);
  }

  private static boolean repeats(List<String> names, List<String> fields) {
    for (int i = 0; i < names.size(); i++) {
      if (!names.get(i).equalsIgnoreCase(fields.get(i).isEmpty() ? nameAt(i) : fields.get(i))) {
        return false;
      }
    }
    return true;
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
