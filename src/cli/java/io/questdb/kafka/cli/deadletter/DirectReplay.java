package io.questdb.kafka.cli.deadletter;

import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.pipeline.Loader;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.record.ErrorContext;
import io.questdb.kafka.record.Origin;
import io.questdb.kafka.value.Rejection;
import java.util.Arrays;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** Replays dead letters in this process, as the records that they were. */
final class DirectReplay implements AutoCloseable {
  private final ReplayOutcome outcome;
  private final Loader<ConsumerRecord<byte[], byte[]>> loader;
  private final Pipeline pipeline;

  DirectReplay(SinkConfig config, ConversionChain chain, ReplayOutcome outcome) {
    this.outcome = outcome;
    loader =
        new Loader<>(
            config,
            (record, reason) -> reject(record, Rejection.Cause.REFUSED_BY_SERVER.label(), reason));
    pipeline = new Pipeline(config, chain, loader.encoder, true);
  }

  void replay(ConsumerRecord<byte[], byte[]> letter, ErrorContext context) {
    Origin origin = context.origin();
    ConsumerRecord<byte[], byte[]> record =
        new ConsumerRecord<>(
            origin.topic(),
            origin.partition(),
            origin.offset(),
            context.timestamp(letter),
            letter.timestampType(),
            letter.serializedKeySize(),
            letter.serializedValueSize(),
            letter.key(),
            letter.value(),
            new RecordHeaders(Arrays.copyOf(letter.headers().toArray(), context.start())),
            Optional.empty());
    Pipeline.Verdict verdict = pipeline.convert(record);
    if (verdict.isRejected()) {
      reject(record, verdict.cause(), verdict.reason());
    } else if (verdict.rows() > 0) {
      outcome.stored.add(origin);
      loader.add(record, verdict.rows(), pipeline.lastChanges());
    }
  }

  private void reject(ConsumerRecord<byte[], byte[]> record, String cause, String reason) {
    Origin origin = new Origin(record.topic(), record.partition(), record.offset());
    outcome.stored.remove(origin);
    outcome.rejected.add(origin);
    outcome.causes.add(record, cause, reason);
  }

  /** The outcome holds only once this has returned. */
  void finish() {
    loader.flush();
  }

  @Override
  public void close() {
    loader.close();
  }
}
