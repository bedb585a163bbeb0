package io.questdb.kafka.cli.pipeline;

import io.questdb.kafka.value.Rejection;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * What would become of one record.
 *
 * @param cause the rejection's label, or empty
 * @param stopsTask whether the rejection would fail the task even with a dead letter queue
 */
public record Verdict(List<RowCollector.Row> rows, String cause, String reason, boolean stopsTask) {
  public static Verdict of(
      ConsumerRecord<byte[], byte[]> source, ConversionChain chain, DryRun dryRun) {
    try {
      SinkRecord record = chain.apply(source);
      DryRun.Outcome outcome =
          record == null ? new DryRun.Outcome(List.of(), null) : dryRun.convert(record);
      Rejection rejection = outcome.rejection();
      return rejection == null
          ? new Verdict(outcome.rows(), "", "", false)
          : new Verdict(
              List.of(), rejection.kind().label(), rejection.reason(), rejection.failsTask());
    } catch (ConversionChain.Failure failure) {
      return new Verdict(List.of(), failure.label, String.valueOf(failure.getMessage()), false);
    }
  }

  public boolean isRejected() {
    return !cause.isEmpty();
  }
}
