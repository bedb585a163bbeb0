package io.questdb.kafka.cli.preview;

import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.schema.TableChange;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Prints a preview as its messages come. */
interface PreviewReport {
  void message(
      ConsumerRecord<?, ?> record,
      String place,
      Pipeline.Verdict verdict,
      List<RowCollector.Row> rows);

  void end(List<TableChange> tables, List<String> warnings, Totals totals);

  /** The counts of a preview. */
  final class Totals {
    long messages;
    long rows;
    long skipped;
    long rejected;

    void add(Pipeline.Verdict verdict) {
      messages++;
      rows += verdict.rows();
      rejected += verdict.isRejected() ? 1 : 0;
      skipped += verdict.rows() == 0 && !verdict.isRejected() ? 1 : 0;
    }
  }
}
