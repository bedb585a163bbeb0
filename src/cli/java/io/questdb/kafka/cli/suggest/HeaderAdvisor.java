package io.questdb.kafka.cli.suggest;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.config.Options;
import io.questdb.kafka.record.Headers;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.value.Value;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Takes the attributes of CloudEvents from the headers, and names the headers that it leaves out.
 */
final class HeaderAdvisor {
  private static final Pattern STORED = Pattern.compile("(?i)ce[_-](id|source|type|subject|time)");
  private static final int MAX_NAMED = 10;

  private HeaderAdvisor() {}

  /** As an object of fields. */
  static Value fields(ConsumerRecord<?, ?> record) {
    Map<String, String> last = new TreeMap<>();
    for (var header : record.headers()) {
      if (STORED.matcher(header.key()).matches() && header.value() != null) {
        last.put(column(header.key()), Headers.text(header.value()));
      }
    }
    Value.Members members = new Value.Members();
    last.forEach((name, text) -> members.add(name, Value.ofText(text, null)));
    return members.as(Value.Kind.OBJECT);
  }

  /** A header is stored only if an option names it, so this follows all other advice. */
  static void advise(List<ConsumerRecord<byte[], byte[]>> sample, Suggestion suggestion) {
    SortedSet<String> leftOut = new TreeSet<>();
    for (ConsumerRecord<?, ?> record : sample) {
      for (var header : record.headers()) {
        String column = column(header.key());
        if (!STORED.matcher(header.key()).matches()) {
          leftOut.add(column);
        } else if (suggestion.options.values().stream()
            .noneMatch(value -> value.contains(column))) {
          suggestion.list(
              Options.COLUMNS, column + " VARCHAR", "it is an attribute of CloudEvents");
        }
      }
    }
    if (!leftOut.isEmpty()) {
      suggestion.explain(
          leftOut.stream().limit(MAX_NAMED).collect(joining(", "))
              + (leftOut.size() > MAX_NAMED ? " and more" : ""),
          "a header is not stored, unless you list it in symbols or columns");
    }
  }

  private static String column(String header) {
    return Names.key(Names.column(MetadataColumn.HEADER.column + header));
  }
}
