package io.questdb.kafka.config;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code table} option, cut into literal text and placeholders. */
public record TableTemplate(List<Part> parts) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]*)(}?)");

  /** Where a part's text comes from. */
  public enum Source {
    LITERAL,
    TOPIC,
    PARTITION,
    KEY,
    VALUE,
    HEADER,
    MEASUREMENT
  }

  /**
   * One piece of a table's name.
   *
   * @param text the literal text, the field's path or the header's name
   * @param key the text, lower-cased
   */
  public record Part(Source source, String text, String key) {
    Part(Source source, String text) {
      this(source, text, Names.key(text));
    }
  }

  static TableTemplate parse(String template) {
    List<Part> parts = new ArrayList<>();
    int at = 0;
    for (Matcher found = PLACEHOLDER.matcher(template); found.find(); at = found.end()) {
      if (found.group(2).isEmpty()) {
        throw new IllegalArgumentException(Text.quote(found.group()) + " lacks its closing }");
      }
      parts.add(new Part(Source.LITERAL, template.substring(at, found.start())));
      parts.add(placeholder(found.group(1)));
    }
    parts.add(new Part(Source.LITERAL, template.substring(at)));
    parts.removeIf(part -> part.source == Source.LITERAL && part.text.isEmpty());
    String sample =
        parts.stream()
            .map(part -> part.source == Source.LITERAL ? part.text : "x")
            .collect(Collectors.joining());
    String fault = Names.tableNameFault(sample);
    if (fault != null) {
      throw new IllegalArgumentException(Text.quote(template) + " " + fault);
    }
    return new TableTemplate(List.copyOf(parts));
  }

  private static Part placeholder(String name) {
    if (name.matches("value\\..+")) {
      return new Part(Source.VALUE, name.substring("value.".length()));
    }
    if (name.matches("header\\..+")) {
      return new Part(Source.HEADER, name.substring("header.".length()));
    }
    return switch (name) {
      case "topic" -> new Part(Source.TOPIC, "");
      case "partition" -> new Part(Source.PARTITION, "");
      case "key" -> new Part(Source.KEY, "");
      case "measurement" -> new Part(Source.MEASUREMENT, name);
      default ->
          throw new IllegalArgumentException(
              Text.quote("${" + name + "}")
                  + " is none of ${topic}, ${partition}, ${key}, ${measurement}, ${value.<path>}"
                  + " and ${header.<name>}");
    };
  }

  public boolean uses(Source source) {
    return parts.stream().anyMatch(part -> part.source == source);
  }

  /** Whether a producer picks the name, so that a wrong one is the fault of one record. */
  public boolean comesFromContent() {
    return uses(Source.KEY)
        || uses(Source.VALUE)
        || uses(Source.HEADER)
        || uses(Source.MEASUREMENT);
  }

  /** The name that every row of the topic gets, unless its partition or its content has a say. */
  public Optional<String> nameFor(String topic) {
    return comesFromContent() || uses(Source.PARTITION)
        ? Optional.empty()
        : Optional.of(
            parts.stream()
                .map(part -> part.source == Source.TOPIC ? topic : part.text)
                .collect(joining()));
  }

  public boolean couldGive(String name) {
    return Pattern.compile(
            parts.stream()
                .map(part -> part.source == Source.LITERAL ? Pattern.quote(part.text) : ".+")
                .collect(joining()),
            Pattern.CASE_INSENSITIVE)
        .matcher(name)
        .matches();
  }
}
