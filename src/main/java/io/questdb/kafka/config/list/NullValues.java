package io.questdb.kafka.config.list;

import io.questdb.kafka.schema.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The values that {@code null.values} lists. */
public final class NullValues {
  private static final Pattern ZERO_DATE =
      Pattern.compile("0000-00-00([ T]00:00(:00(\\.0+)?)?Z?)?");

  private final Set<String> words = new HashSet<>();
  private final List<BigDecimal> numbers = new ArrayList<>();
  private final boolean explicit;
  private final boolean zeroDates;

  /** A bit for each length of a word, so that most text is ruled out without a look-up. */
  private long lengths;

  public NullValues(List<String> values, boolean explicit) {
    this.explicit = explicit;
    for (String value : values) {
      words.add(Names.key(value));
      lengths |= 1L << (value.length() % Long.SIZE);
      if (value.matches("[+-]?\\d+(\\.\\d+)?([eE][+-]?\\d{1,3})?")) {
        numbers.add(new BigDecimal(value));
      }
    }
    zeroDates = words.contains("0000-00-00");
  }

  /** Whether the user set the option. */
  public boolean isExplicit() {
    return explicit;
  }

  public boolean hasWord(String text) {
    String word = text.strip();
    return ((lengths & 1L << (word.length() % Long.SIZE)) != 0
            && words.contains(word.toLowerCase(Locale.ROOT)))
        || (zeroDates && word.startsWith("0000") && ZERO_DATE.matcher(word).matches());
  }

  public List<BigDecimal> numbers() {
    return numbers;
  }
}
