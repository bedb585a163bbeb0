package io.questdb.kafka.format.json;

/** One pass over JSON's bytes, for signs that JsonConverter has lost a part of them. */
final class JsonScan {
  /** A double gives back any fraction of 15 digits and a point. */
  private static final int LONGEST_EXACT_FRACTION = 16;

  /** Of the numbers with this many digits, those that start with 9 may not fit a long. */
  private static final int LONG_DIGITS = 19;

  /** How many values the bytes hold. If the converter gave fewer, a key was repeated. */
  int values;

  boolean mayRound;
  boolean mayWrap;

  /** Whether something follows the first document, or the bytes are not UTF-8. */
  boolean hasMore;

  JsonScan(byte[] json) {
    int depth = 0;
    boolean ended = false;
    for (int i = 0; i < json.length && !hasMore; i++) {
      byte b = json[i];
      if (b == ' ' || b == '\n' || b == '\r' || b == '\t') {
        continue;
      }
      hasMore = ended || b <= 0;
      switch (b) {
        case '"' -> {
          values++;
          i = endOfString(json, i + 1);
        }
        // The string before it was a name.
        case ':' -> values--;
        case ',' -> {}
        case '{', '[' -> {
          values++;
          depth++;
        }
        case '}', ']' -> depth--;
        default -> {
          values++;
          i = endOfLiteral(json, b == '-' ? i + 1 : i);
        }
      }
      ended = depth <= 0;
    }
  }

  private static int endOfString(byte[] json, int start) {
    int i = start;
    while (i < json.length && json[i] != '"') {
      i += json[i] == '\\' ? 2 : 1;
    }
    return i;
  }

  /** The place of the last byte of a number, or of a word such as true. */
  private int endOfLiteral(byte[] json, int start) {
    int end = start;
    boolean isFraction = false;
    for (;
        end < json.length && ((json[end] >= '0' && json[end] <= '9') || json[end] == '.');
        end++) {
      isFraction |= json[end] == '.';
    }
    int length = end - start;
    mayRound |= isFraction && length > LONGEST_EXACT_FRACTION;
    mayWrap |=
        !isFraction && (length > LONG_DIGITS || (length == LONG_DIGITS && json[start] == '9'));
    for (; end < json.length && isLetterOrExponent(json[end]); end++) {
      mayRound |= length > 0;
    }
    return Math.max(start, end - 1);
  }

  private static boolean isLetterOrExponent(byte b) {
    return (b >= 'a' && b <= 'z') || (b >= '0' && b <= '9') || b == 'E' || b == '+' || b == '-';
  }
}
