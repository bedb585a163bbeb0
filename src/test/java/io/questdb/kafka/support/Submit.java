package io.questdb.kafka.support;

import io.questdb.kafka.QuestDBSinkConnector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Validates a config as the REST API does. */
public final class Submit {
  private Submit() {}

  /** Options are names and values in turn. */
  public static List<String> mistakes(String clientString, String... options) {
    Map<String, String> config = new HashMap<>(Map.of("client.conf.string", clientString));
    for (int i = 0; i < options.length; i += 2) {
      config.put(options[i], options[i + 1]);
    }
    return new QuestDBSinkConnector()
        .validate(config).configValues().stream()
            .flatMap(value -> value.errorMessages().stream())
            .toList();
  }
}
