package io.questdb.kafka.config;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What Connect's own options say of a record's way to the task.
 *
 * @param mayTransformValues false if each transform is of a kind that leaves values alone
 */
public record ChainConfig(
    boolean namesHeaderConverter, boolean hasTransforms, boolean mayTransformValues) {
  private static final Pattern LEAVES_VALUES =
      Pattern.compile(
          ".*\\$Key|(org\\.apache\\.kafka\\.connect\\.transforms\\.)?"
              + "(RegexRouter|TimestampRouter|InsertHeader|DropHeaders|Filter|ValueToKey)");

  static ChainConfig read(Settings settings) {
    List<String> types =
        Stream.of(settings.given().getOrDefault("transforms", "").split(","))
            .filter(name -> !name.isBlank())
            .map(
                name ->
                    settings
                        .given()
                        .getOrDefault("transforms." + name.strip() + ".type", "")
                        .strip())
            .toList();
    return new ChainConfig(
        settings.isSet("header.converter"),
        !types.isEmpty(),
        !types.stream().allMatch(LEAVES_VALUES.asMatchPredicate()));
  }
}
