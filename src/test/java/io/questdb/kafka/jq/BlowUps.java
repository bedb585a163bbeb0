package io.questdb.kafka.jq;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import io.questdb.kafka.support.Offline;
import io.questdb.kafka.value.Rejection;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Runs seeded programs that blow up in time or memory. {@link BlowUpIT} gives it a small heap. */
public final class BlowUps {
  private static final List<String> STEPS =
      List.of(
          "[., .]",
          "{a: ., b: .}",
          "tojson",
          "[tojson, tojson]",
          "tostring * 1000",
          "\"\\(.)\\(.)\"",
          "tostring | . + .",
          "tostring | explode",
          "tostring | split(\"\")",
          "tostring as $s | [range(1000) | \"x\"] | join($s)",
          "tostring | @base64",
          "tostring | @html",
          "[tostring] | @sh",
          "tostring | @uri",
          "[..]",
          "[paths]",
          "[tostream]",
          "[.] | flatten",
          "tostring as $s | $s | gsub(\".\"; $s)",
          "tostring | [match(\"(.)\"; \"g\")]",
          ". as $x | [range(300) | $x]",
          ". as $x | [range(300) | $x | tojson]",
          "[[., .] | combinations(12)?]",
          "[., .] | sort | unique",
          "[.] | contains(.)",
          "tojson | fromjson",
          "[.] | .[99999] = .",
          ". as $x | reduce range(9999) as $i ({}; .[\"k\\($i)\"] = ($x | tojson))",
          "[limit(9999; repeat(tojson))]",
          "(try error catch tojson)",
          "[foreach range(999) as $i ([.]; . + .; length)]",
          "walk([., .])",
          "until(false; [tojson])");

  private BlowUps() {}

  /** Each keeps several places to go back to for each byte. */
  private static final List<String> DEEP_REGEXES =
      List.of("^(x|y)*z", "^((((((x|y))))))*$", "^(?:(x)(y)?(z)?)+$");

  public static void main(String[] args) {

    for (String regex : DEEP_REGEXES) {
      Rejection rejection =
          new Offline(
                  Map.of("value.format", "json", "value.jq", "{v: (.re as $re | .a | test($re))}"))
              .convert("{\"re\":\"%s\",\"a\":\"%sz\"}".formatted(regex, "x".repeat(1_900_000)))
              .rejection();
      if (rejection == null || rejection.kind() != Rejection.Cause.LIMIT_EXCEEDED) {
        throw new AssertionError(regex, rejection);
      }
    }
    Random random = new Random(1);
    int rejected = 0;
    for (int run = 0; run < 60; run++) {
      String body =
          random
              .ints(1 + random.nextInt(3), 0, STEPS.size())
              .mapToObj(STEPS::get)
              .collect(joining(" | "));
      String program =
          List.of(
                  "{v: (%s)}",
                  "{v: (reduce range(60) as $n (.; %s))}",
                  "def f: (%s) as $x | [$x | f]; f",
                  "range(1e5) as $n | {v: (%s)}")
              .get(run % 4)
              .formatted(body);
      System.out.println(program);
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      Rejection rejection =
          new Offline(Map.of("value.format", "json", "value.jq", program, "columns", "v VARCHAR"))
              .convert("{\"a\":[1,\"<é>\",{\"b\":\"" + "x".repeat(random.nextInt(5000)) + "\"}]}")
              .rejection();
      // A guard against a runaway, far above any program's ordinary time.
      if (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start
              > SECONDS.toNanos(15)
          || (rejection != null && rejection.kind() == Rejection.Cause.INTERNAL_ERROR)) {
        throw new AssertionError(program, rejection);
      }
      rejected += rejection == null ? 0 : 1;
    }
    System.out.println(
        rejected > 20 && rejected < 60
            ? "Some gave rows, and the others were rejected"
            : rejected + " rejected");
  }
}
