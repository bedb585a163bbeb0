package io.questdb.kafka.jq;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.lang.management.ManagementFactory;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each answer here is that of jq 1.7.1, apart from exact numbers. */
class JqTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          "\\(12345678.9) \\(1.0) \\(1 / 1e5) \\(2.5 | floor) \\(1.50)" => "12345678.9 1.0 1e-05 2 1.50"
          [0.0001 * 1, 12345678.9] | join(" "), @csv => "0.0001 12345678.9","0.0001,12345678.9"
          [1, 2, 3, 4] | (.[] | select(. > 1)) |= empty => [1]
          {a: 1} | if .a > 5 then 2 elif .a > 3 then 3 end => {"a":1}
          try ((1, 2 | tonumber?) | error("late")) catch . => "late"
          def f: 1; def g: f; def f: 2; g + f | . + f => 5
          first(first(1, 2), 3), [limit(0; 1)] => 1,[]
          [null, false, 0] | map(values), [paths] => [false,0],[[0],[1],[2]]
          {b: 1, a: 2} | walk(.), keys, to_entries[0] => {"b":1,"a":2},["a","b"],{"key":"b","value":1}
          9007199254740993 | -., . == 9007199254740992, . * . => -9007199254740993,false,8.112963841460668e+31
          ["😀", "～"] | sort => ["～","😀"]
          {a: [{end: 1}]} | .a.[0].end, .a[0.5] => 1,{"end":1}
          0 | until(. == 100000; . + 1) => 100000
          "3 Mar 26 1:02 PM" | strptime("%d %b %y %I:%M %p") | mktime | todate => "2026-03-03T13:02:00Z"
          [range(40)] as $a | $a | .[3] = 0 | .[41] = 1 | [.[3], $a[3], length, ($a | length)] => [0,3,42,40]
          {a: 1} as $o | [$o + {b: 2}, $o + {c: 3}, $o] => [{"a":1,"b":2},{"a":1,"c":3},{"a":1}]
          """)
  void givesWhatJqGives(String program, String outputs) {
    assertThat(run("[" + program + "] | tojson", "")).isEqualTo("[" + outputs + "]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "explode | implode",
        "tojson | fromjson",
        "@base64 | @base64d",
        "\"\\(.)\"",
        "split(\"\") | add",
        ". / \"a\" | join(\"a\")",
        "[splits(\"a\")] | join(\"a\")",
        "gsub(\"(?<c>.)\"; .c)",
        "[match(\".\"; \"gp\").string] | add // \"\"",
        ".[:2] + .[2:]",
        "reverse | reverse",
        "(\"a\" + . + \"😀\") | ltrimstr(\"a\") | rtrimstr(\"😀\")",
        "\" <\" + . + \"> \" | trim | .[1:-1]",
        "ascii_upcase | ascii_downcase",
        "{(.): 1} | keys[0]",
        ". * 1 | @text"
      })
  void anyTextSurvives(String program) {
    Random random = new Random(program.hashCode());
    int[] letters = "ab \"\\\n\t\u0001\u007féß́ж温～😀𠮷\ud83c\udff3".codePoints().toArray();
    for (int i = 0; i < 100; i++) {
      String text =
          random
              .ints(1 + random.nextInt(12), 0, letters.length)
              .mapToObj(n -> Character.toString(letters[n]))
              .collect(joining());
      assertThat(run(program, text)).isEqualTo(text);
    }
  }

  /** Allocation stands in for time, since it does not depend on the machine. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "del(.[].k)",
        "del(.[] | select(.v % 2 == 0))",
        ".[].v |= . + 1",
        ".[] |= empty",
        ".[].w = 1",
        "reduce .[] as $e ({}; .[$e.k] = $e.v)",
        "reduce .[] as $e ({}; . + {($e.k): 1})",
        "reduce .[] as $e ({}; .by[$e.k] += [$e] | .n += 1)",
        "reduce .[] as $e ([]; . + [$e])",
        "map({(.k): .v}) | add",
        "map(.k) | add",
        "INDEX(.k) | map_values(.v)"
      })
  void changesCostInProportionToTheMessage(String program) {
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] cost = new long[2];
    for (int round = 0; round < 2; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      assertThat(
              run(
                  "[range("
                      + (round == 0 ? 2000 : 20_000)
                      + ") | {k: \"k\\(.)\", v: .}] | "
                      + program
                      + " | type",
                  ""))
          .isNotEmpty();
      cost[round] = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(cost[1]).isLessThan(13 * cost[0]);
  }

  private static String run(String program, String input) {
    ParseLimits limits = new ParseLimits(32 << 20);
    Value value = Value.ofText(input, null);
    try {
      return new JqProgram(program, limits)
          .run(new Message(null, null, null, value, value, null, null))
          .get(0)
          .text();
    } finally {
      limits.endTurn();
    }
  }
}
