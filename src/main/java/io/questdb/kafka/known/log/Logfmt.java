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
      int last = end;
      while (last > start && text.charAt(last - 1) <= ' ') {
        last--;
      }
      if (last > start) {
        rows.accept(pairs(text, start, last));
      }
    }
  }

  /**
   * The line is not cut out of the text, since the heap has no room for more copies of a long one.
   */
  private Value pairs(String text, int start, int end) {
    Row row = new Row(limits);
    Matcher name = NAME.matcher(text);
    Matcher bare = BARE.matcher(text);
    for (int at = start; at < end; ) {
      if (!name.region(at, end).lookingAt() || (at == start && name.group(2).isEmpty())) {
        throw new IllegalArgumentException("there is no pair at character " + (at + 1));
      }
      at = name.end();
      if (name.group(2).isEmpty()) {
        row.put(name.group(1), Value.ofBoolean(true));
      } else if (text.startsWith("\"", at)) {
        int quote = Quoted.end(text, at + 1, end);
        if (quote < 0) {
          throw new IllegalArgumentException("a quote is not closed");
        }
        row.put(name.group(1), untyped.read(Quoted.unescapeGo(text, at + 1, quote)));
        at = quote + 1;
      } else if (bare.region(at, end).lookingAt()) {
        row.put(name.group(1), untyped.read(bare.group()));
        at = bare.end();
      }
    }
    limits.countValue();
    return row.build();
  }
}
