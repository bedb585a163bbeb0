package io.questdb.kafka.known.log;

import io.questdb.kafka.known.row.KnownMessage;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code syslog}: a row for each line with a priority. What is not understood is its message. */
public final class Syslog implements KnownMessage {
  private static final List<String> FACILITIES =
      List.of(
          "kern user mail daemon auth syslog lpr news uucp cron authpriv ftp ntp audit alert clock local0 local1 local2 local3 local4 local5 local6 local7"
              .split(" ", -1));
  private static final List<String> SEVERITIES =
      List.of("emerg", "alert", "crit", "err", "warning", "notice", "info", "debug");

  private static final Pattern PRIORITY = Pattern.compile("<(\\d{1,3})>");

  /** A message may have line breaks of its own, and Python ends one with a zero. */
  private static final Pattern END =
      Pattern.compile("(?:\\x00?\\r?\\n|\\x00)(?=<\\d{1,3}>|\\z)|\\z");

  private static final Pattern HEADER_5424 =
      Pattern.compile(
          "1 (?<time>\\S{1,40}+) (?<host>\\S++) (?<app>\\S++) (?<pid>\\S++) (?<msgid>\\S++)(?:"
              + " |\\z)");
  private static final Pattern TIME_3164 =
      Pattern.compile(" ?(\\p{Alpha}{3} ++\\d\\d? [\\d:.]{8,18}+|\\d{4}-\\S{1,35}+)(?: |\\z)");
  private static final Pattern SENDER_3164 =
      Pattern.compile(
          "(?:(?<host>\\S++)(?<!:) )?(?:(?<app>[^\\s:\\[]++)(?:\\[(?<pid>[^\\]]*+)])?: ?)?");

  private final ParseLimits limits;

  public Syslog(ParseLimits limits) {
    this.limits = limits;
  }

  @Override
  public void read(Value value, Message context, Consumer<Value> rows) {
    String text = KnownMessage.textOf(value).stripLeading();
    Matcher end = END.matcher(text);
    for (int start = 0; start < text.length() && end.find(start); start = end.end()) {
      limits.countValue();
      rows.accept(line(text, start, end.start(), context.record().timestamp()).build());
    }
  }

  /**
   * The line is not cut out of the text, since the heap has no room for more copies of a long one.
   */
  private Row line(String text, int start, int end, @Nullable Long kafkaTime) {
    Matcher priority = PRIORITY.matcher(text).region(start, end);
    if (!priority.lookingAt()) {
      throw new IllegalArgumentException("it has none");
    }
    Row row = new Row(limits);
    int number = Integer.parseInt(priority.group(1));
    if (number >= FACILITIES.size() * SEVERITIES.size()) {
      return withMessage(row.millis("timestamp", kafkaTime), text.substring(start, end));
    }
    row.text("facility", FACILITIES.get(number / SEVERITIES.size()))
        .text("severity", SEVERITIES.get(number % SEVERITIES.size()));

    Matcher header = HEADER_5424.matcher(text).region(priority.end(), end);
    if (header.lookingAt()
        && (header.group("time").equals("-") || SyslogTime.isIso(header.group("time")))) {
      return rfc5424(row, header, text, kafkaTime);
    }
    Matcher time = TIME_3164.matcher(text).region(priority.end(), end);
    String timestamp = time.lookingAt() ? SyslogTime.withYear(time.group(1), kafkaTime) : null;
    Matcher sender = SENDER_3164.matcher(text);
    if (timestamp == null || !sender.region(time.end(), end).lookingAt()) {
      return withMessage(row.millis("timestamp", kafkaTime), text.substring(priority.end(), end));
    }
    row.text("timestamp", timestamp);
    Stream.of("host", "app", "pid").forEach(part -> row.text(part, sender.group(part)));
    return withMessage(row, text.substring(sender.end(), end));
  }

  private Row rfc5424(Row row, Matcher header, String text, @Nullable Long kafkaTime) {
    if (header.group("time").equals("-")) {
      row.millis("timestamp", kafkaTime);
    } else {
      row.text("timestamp", header.group("time"));
    }
    Stream.of("host", "app", "pid", "msgid")
        .filter(part -> !header.group(part).equals("-"))
        .forEach(part -> row.text(part, header.group(part)));
    int end = header.regionEnd();
    StructuredData data = new StructuredData(text, header.end(), end, limits);
    row.object("sd", data.elements());
    int start = data.messageStart();
    return start > end
        ? row
        : withMessage(
            row, text.substring(text.startsWith("\ufeff", start) ? start + 1 : start, end));
  }

  private static Row withMessage(Row row, String message) {
    return row.put("message", Value.ofText(message, null));
  }
}
