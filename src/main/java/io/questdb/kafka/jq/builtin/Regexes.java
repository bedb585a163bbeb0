package io.questdb.kafka.jq.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Rejection;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.jcodings.exception.JCodingsException;
import org.joni.Matcher;
import org.joni.Regex;
import org.joni.Region;
import org.joni.exception.JOniException;
import org.jspecify.annotations.Nullable;

/**
 * The one search that all of jq's functions for regular expressions end in. An expression that
 * backtracks can take years in a single step, so a record's searches share a budget of time.
 */
public final class Regexes {
  private static final long BUDGET = SECONDS.toNanos(1);
  private static final int MAX_CACHED = 64;

  /** The group names are by the groups' numbers, and null for a group with no name. */
  public record Compiled(Regex regex, boolean global, List<@Nullable String> groupNames) {}

  /** Compiles a regular expression with jq's flags. */
  public interface Compiler {
    Compiled compile(String regex, String flags) throws JsonQueryException;
  }

  private final Compiler compiler;
  private final Map<List<String>, Compiled> compiled = new HashMap<>();
  private long spent;

  /**
   * Set when the budget of wall time is spent. A busy machine can cause that, so the record gets a
   * second budget, of CPU time.
   */
  private boolean countsCpu;

  public Regexes(Compiler compiler) {
    this.compiler = compiler;
  }

  public void startRecord() {
    spent = 0;
    countsCpu = false;
  }

  void add(Definitions define) {
    define.ofText(
        "_between/1",
        (in, args) -> {
          List<JsonNode> gaps = new ArrayList<>();
          int at = 0;
          int place = 0;
          for (JsonNode match : args.get(0)) {
            int start = in.offsetByCodePoints(at, match.path("offset").asInt() - place);
            gaps.add(Nodes.text(in.substring(at, start), define.meter));
            at = in.offsetByCodePoints(start, match.path("length").asInt());
            place = match.path("offset").asInt() + match.path("length").asInt();
          }
          gaps.add(Nodes.text(in.substring(at), define.meter));
          return Nodes.array(gaps);
        });
    define.simple(
        "_match_impl/3",
        (in, args) -> {
          if (!in.isTextual() || !args.get(0).isTextual()) {
            throw Nodes.error(
                "%s cannot be matched, as it is not a string", in.isTextual() ? args.get(0) : in);
          }
          String flags =
              args.get(1).isNull()
                  ? ""
                  : Definitions.text(args.get(1), "A regular expression's flags");
          return match(
              in.textValue(),
              args.get(0).textValue(),
              flags,
              Nodes.isTrue(args.get(2)),
              define.meter);
        });
  }

  private JsonNode match(String text, String regex, String flags, boolean onlyTests, JqMeter meter)
      throws JsonQueryException {
    // Even a* keeps a backtracking entry for each byte that it matches.
    meter.check((long) Backtracking.BYTES_PER_PLACE * (text.length() + 16L * regex.length()));
    meter.scan(8L * text.length());
    Compiled pattern = compile(regex, flags, meter);
    byte[] bytes = text.getBytes(UTF_8);
    Matcher matcher = pattern.regex.matcher(bytes);
    if (onlyTests) {
      return BooleanNode.valueOf(search(matcher, 0, bytes.length, regex, meter));
    }
    int[] places = new int[bytes.length + 1];
    for (int i = 0; i < bytes.length; i++) {
      places[i + 1] = places[i] + (startsCharacter(bytes[i]) ? 1 : 0);
    }
    List<JsonNode> matches = new ArrayList<>();
    for (int from = 0;
        from <= bytes.length && search(matcher, from, bytes.length, regex, meter); ) {
      Region groups = matcher.getEagerRegion();
      List<JsonNode> captures = new ArrayList<>();
      for (int i = 1; i < groups.getNumRegs(); i++) {
        JsonNode name =
            pattern.groupNames.get(i) == null
                ? NullNode.getInstance()
                : TextNode.valueOf(pattern.groupNames.get(i));
        captures.add(span(bytes, places, groups.getBeg(i), groups.getEnd(i), "name", name, meter));
      }
      matches.add(
          span(
              bytes,
              places,
              matcher.getBegin(),
              matcher.getEnd(),
              "captures",
              Nodes.array(captures),
              meter));
      from = pattern.global ? Math.max(matcher.getEnd(), matcher.getBegin() + 1) : bytes.length + 1;
      while (from < bytes.length && !startsCharacter(bytes[from])) {
        from++;
      }
    }
    return Nodes.array(matches);
  }

  private static boolean startsCharacter(byte b) {
    return (b & 0xc0) != 0x80;
  }

  private static JsonNode span(
      byte[] text, int[] places, int start, int end, String key, JsonNode more, JqMeter meter) {
    meter.make(4 * Nodes.VALUE);
    Map<String, JsonNode> span = new LinkedHashMap<>();
    span.put("offset", IntNode.valueOf(start < 0 ? -1 : places[start]));
    span.put("length", IntNode.valueOf(start < 0 ? 0 : places[end] - places[start]));
    span.put(
        "string",
        start < 0
            ? NullNode.getInstance()
            : Nodes.text(new String(text, start, end - start, UTF_8), meter));
    span.put(key, more);
    return Nodes.object(span);
  }

  private Compiled compile(String regex, String flags, JqMeter meter) throws JsonQueryException {
    Compiled pattern = compiled.get(List.of(regex, flags));
    // A cached expression costs the same steps, so that no record's fate depends on the ones
    // before.
    meter.scan(64L * regex.length());
    if (pattern == null) {
      try {
        pattern = compiler.compile(regex, flags);
      } catch (JOniException | JCodingsException e) {
        throw new JsonQueryException(
            Text.quote(regex) + " is not a valid regex: " + e.getMessage());
      }
      if (compiled.size() < MAX_CACHED && regex.length() < 1000) {
        compiled.put(List.of(regex, flags), pattern);
      }
    }
    return pattern;
  }

  private boolean search(Matcher matcher, int from, int end, String regex, JqMeter meter) {
    while (true) {
      long start = now();
      long timeout = Math.max(1, BUDGET - spent) * (countsCpu ? 2 : 1);
      int found = Backtracking.search(matcher, from, end, timeout, meter);
      spent += now() - start;
      if (spent >= BUDGET && countsCpu) {
        throw Rejection.Cause.LIMIT_EXCEEDED.because(
            "On this message, the regular expression "
                + Rejection.content(Text.quote(regex))
                + " of value.jq takes more than a second. Check it for a repeat inside a repeat.");
      } else if (spent >= BUDGET) {
        spent = 0;
        countsCpu = true;
      }
      if (found != Matcher.INTERRUPTED) {
        return found >= 0;
      }
    }
  }

  private long now() {
    long cpu = countsCpu ? ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() : -1;
    return cpu >= 0 ? cpu : System.nanoTime();
  }
}
