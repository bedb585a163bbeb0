package io.questdb.kafka.ilp;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.schema.UnavailableException;
import org.apache.kafka.connect.errors.ConnectException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** RefusedRowsIT and OutageIT provoke these answers from a real server. */
class IlpErrorClassifierTest {
  @ParameterizedTest
  @CsvFileSource(
      resources = "/ilp-answers.tsv",
      delimiter = '\t',
      quoteCharacter = '`',
      maxCharsPerColumn = 2000)
  void anAnswerHasOneMeaning(String meaning, String message) {
    String found;
    try {
      found = new IlpErrorClassifier(text -> text).overHttp(message).getClass().getSimpleName();
    } catch (UnavailableException e) {
      found = e.mayBePermanent() ? "Unexplained" : "Outage";
    } catch (ConnectException e) {
      found = "Fatal";
    }
    assertThat(found).isEqualTo(meaning);
  }
}
