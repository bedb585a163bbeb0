package io.questdb.kafka.time;

/** Numbers of a known width inside a text. */
final class Digits {
  private Digits() {}

  /** Up to nine ASCII digits, or -1. */
  static int read(String text, int start, int end) {
    int number = 0;
    for (int i = start; i < end; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      number = number * 10 + digit;
    }
    return number;
  }
}
