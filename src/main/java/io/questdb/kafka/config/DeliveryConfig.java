package io.questdb.kafka.config;

import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import java.util.Map;

/**
 * The bounds on batches and retries, and what Connect does with a rejected record.
 *
 * @param sharesHeap whether max.buffered.bytes is unset, and so may be lowered to fit the heap
 * @param maxRetries negative for no limit
 * @param checkpointTable or empty
 */
public record DeliveryConfig(
    long lagMillis,
    int maxBatchRows,
    int maxBufferedBytes,
    boolean sharesHeap,
    long maxRetries,
    long maxBackoffMillis,
    boolean toleratesErrors,
    boolean hasDeadLetterTopic,
    String checkpointTable) {

  public static final String DEAD_LETTER_TOPIC = "errors.deadletterqueue.topic.name";

  private static final long VENDOR_LAG_MILLIS = 1000;

  static DeliveryConfig read(Settings settings, ConnectionConfig connection) {
    ClientString client = connection.client();
    Map<String, String> given = settings.given();

    return new DeliveryConfig(
        Math.min(
            settings.isLeftToVendor(Options.ALLOWED_LAG)
                ? VENDOR_LAG_MILLIS
                : settings.number(Options.ALLOWED_LAG),
            client.number("auto_flush_interval").orElse(Integer.MAX_VALUE)),
        client.number("auto_flush_rows").orElse(Integer.MAX_VALUE),
        (int) settings.number(Options.MAX_BUFFERED_BYTES),
        !settings.isSet(Options.MAX_BUFFERED_BYTES),
        settings.number(Options.MAX_RETRIES),
        settings.number(Options.RETRY_BACKOFF),
        given.getOrDefault("errors.tolerance", "").strip().equalsIgnoreCase("all"),
        settings.isSet(DEAD_LETTER_TOPIC),
        checkpointTable(settings, connection.hasSql()));
  }

  private static String checkpointTable(Settings settings, boolean hasSql) {
    String name = settings.text(Options.CHECKPOINT_TABLE);
    if (name.equalsIgnoreCase("none")
        || settings.isLeftToVendor(Options.CHECKPOINT_TABLE)
        || (!hasSql && !settings.isSet(Options.CHECKPOINT_TABLE))) {
      return "";
    }
    String fault =
        Names.isHiddenTable(name) ? "is a name that QuestDB hides" : Names.tableNameFault(name);
    if (fault != null || !hasSql) {
      settings.refuse(
          Options.CHECKPOINT_TABLE,
          hasSql ? Text.quote(name) + " " + fault : TableConfig.NEEDS_SQL);
    }
    return name;
  }
}
