package io.questdb.kafka.known.log;

import io.questdb.kafka.known.row.KnownMessage;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.UntypedText;
import io.questdb.kafka.value.Value;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code logfmt}: a row for each line of pairs. A name alone is true. */
public final class Logfmt implements KnownMessage {
  private static final Pattern NAME = Pattern.compile("\\s*+([^\\s=\"]++)(=?)");
  private static final Pattern BARE = Pattern.compile("\\S*+");

  private final ParseLimits limits;
  private final UntypedText untyped;

  public Logfmt(ParseLimits limits, boolean decimalComma) {
    this.limits = limits;
    untyped = new UntypedText(decimalComma);
  }

  @Override
  public void read(Value value, Message context, Consumer<Value> rows) {
    String text = KnownMessage.textOf(value);
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = text.indexOf('\n', start);
      end = end < 0 ? text.length() : end;
      String line = text.substring(start, end).trim();
      if (!line.isEmpty()) {
        rows.accept(pairs(line));
      }
    }
  }

  private Value pairs(String line) {
    Row row = new Row(limits);
    Matcher name = NAME.matcher(line);
    Matcher bare = BARE.matcher(line);
    for (int at = 0; at < line.length(); ) {
      if (!name.region(at, line.length()).lookingAt() || (at == 0 && name.group(2).isEmpty())) {
        throw new IllegalArgumentException(
            "there is no pair at character " + (at + 1) + " of a line");
      }
      at = name.end();
      if (name.group(2).isEmpty()) {
        row.put(name.group(1), Value.ofBoolean(true));
      } else if (line.startsWith("\"", at)) {
        int end = Quoted.end(line, at + 1);
        if (end < 0) {
          throw new IllegalArgumentException("a quote is not closed");
        }
        row.put(name.group(1), untyped.read(Quoted.unescapeGo(line.substring(at + 1, end))));
        at = end + 1;
      } else if (bare.region(at, line.length()).lookingAt()) {
        row.put(name.group(1), untyped.read(bare.group()));
        at = bare.end();
      }
    }
    limits.countValue();
    return row.build();
  }
}
