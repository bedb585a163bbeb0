package io.questdb.kafka.cli.remedy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Judges what the commands do to the model, by the manual's words. */
final class Oracle {
  private final Model model;
  private final Path backups;

  /** The messages whose rows a command has replaced with an older one's, by key. */
  private final Map<List<Object>, Model.Message> undone = new HashMap<>();

  Oracle(Model model, Path backups) {
    this.model = model;
    this.backups = backups;
  }

  void beforeCommandWrites(Map<String, Object> row, boolean mayOverwrite) {
    Model.Message message = model.origin(row);
    assertThat(message.isAborted()).as("an aborted record is stored").isFalse();
    assertThat(row).as("a row that no record gives").containsAllEntriesOf(model.rowOf(message));
    Map<String, Object> old = model.inPlaceOf(row);
    if (old == null) {
      return;
    }
    if (old.containsKey("note")) {
      assertThat(row.get("note")).as("a user's column is lost").isEqualTo(old.get("note"));
    }
    Model.Message before = model.origin(old);
    boolean isSaved = mayOverwrite && isSaved(old);
    if (before == null || !old.get("v").equals(old.get("serial"))) {
      assertThat(isSaved).as("a value that no record gives is lost: " + old).isTrue();
    } else if (message.isOlderThan(before) && !isSaved) {
      undone.put(model.keyOf(row), before);
    }
  }

  private boolean isSaved(Map<String, Object> row) {
    try (Stream<Path> files = Files.list(backups)) {
      for (Path file : files.toList()) {
        if (Files.readString(file).matches("(?s).*\"v\":" + row.get("v") + "\\b.*")) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void connectorWrote(Map<String, Object> row) {
    undone.remove(model.keyOf(row));
  }

  /**
   * A command that is killed right after a write leaves a stale row, which the next must report.
   */
  void afterCommands(boolean oneWasKilled) {
    undone.forEach(
        (key, newer) -> {
          Model.Message stored = model.origin(model.inPlaceOf(model.rowOf(newer)));
          boolean isInKafka = newer.offset() >= model.oldest[newer.partition()];
          assertThat(stored != null && stored.isOlderThan(newer) && !(oneWasKilled && isInKafka))
              .as("a newer record's row is lost: " + newer)
              .isFalse();
        });
    undone.clear();
  }

  void checkNothingIsDoubled() {
    assertThat(model.rows.stream().map(model::origin).filter(Objects::nonNull))
        .as("a row is doubled")
        .doesNotHaveDuplicates();
  }

  /** The messages whose rows the table lacks, or has with older or other values. */
  List<Model.Message> wronged() {
    return model.due().stream().filter(message -> !isRight(message)).toList();
  }

  private boolean isRight(Model.Message message) {
    return model.rows.stream()
        .filter(row -> row.get("v").equals(row.get("serial")))
        .anyMatch(
            row -> {
              Model.Message stored = model.origin(row);
              return stored.equals(message)
                  || (model.hasDedup()
                      && model.keyOf(row).equals(model.keyOf(model.rowOf(message)))
                      && (!stored.isOlderThan(message) || !model.isCommitted(stored)));
            });
  }
}
