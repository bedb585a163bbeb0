package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A config in the making, with the reason for each choice. */
final class Suggestion {
  final Map<String, String> options = new LinkedHashMap<>();
  final List<String> reasons = new ArrayList<>();

  /** Why the table would be of little use, though its messages are stored. */
  final List<String> doubts = new ArrayList<>();

  boolean hasDeleteEvents;

  void doubt(String sentence) {
    doubts.add(sentence);
  }

  void set(String option, String value, String reason) {
    options.put(option, value);
    explain(option + "=" + value, reason);
  }

  /** Adds to an option that is a list. */
  void list(String option, String entry, String reason) {
    options.merge(option, entry, (others, added) -> others + "," + added);
    explain(option + " has " + entry, reason);
  }

  void explain(String choice, String reason) {
    reasons.add(Text.oneLine(choice, 200) + ": " + reason);
  }
}
