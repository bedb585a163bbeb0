package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;

/** Names and text from the sample, as parts of a jq program. */
final class Jq {
  private Jq() {}

  static String string(String text) {
    // A worker would take ${...} for a config provider's variable.
    return ValueText.json(Value.ofText(text, null)).replace("${", "\\u0024{");
  }

  static String field(String name) {
    return "." + (name.matches("[A-Za-z_]\\w*") ? name : string(name));
  }
}
