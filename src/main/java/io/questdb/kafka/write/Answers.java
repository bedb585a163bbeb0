package io.questdb.kafka.write;

import io.questdb.kafka.config.ClientString;
import io.questdb.kafka.config.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * Tells bad rows from server faults. The client's message is all there is to go by. It can echo a
 * record's text, so only its two ends are matched, which the record cannot reach.
 */
final class Answers {
  private static final Pattern STATUS =
      Pattern.compile(
          "\\[http-status=(\\d{3})(?:, id: [\\w-]+)?(?:, code: [\\w ]+)?(?:, line: (\\d{1,9}))?]$");
  private static final Pattern WRITE_ERROR =
      Pattern.compile(
          "^Could not flush buffer: failed to parse line protocol:errors encountered on"
              + " line\\(s\\):write error: [^,]*(?:, errno: (-?\\d{1,9}))?, error: ");

  /** The data errors that QuestDB answers with 500. */
  private static final Pattern BAD_DATA =
      Pattern.compile(
          "(?i)designated timestamp|timestamp before|decimal columns cannot|(cannot convert"
              + " )?invalid utf|java.lang.UnsupportedOperationException");

  private static final Pattern OUT_OF_MEMORY = Pattern.compile("(?i)memory|malloc|mmap");
  private static final int NAME_TOO_LONG = 36;

  private Answers() {}

  static Reply overHttp(String message, ClientString client) {
    String reason = reason(message, client);
    Matcher suffix = STATUS.matcher(message);
    if (!suffix.find()) {
      return new Reply.Unavailable(reason);
    }
    int status = Integer.parseInt(suffix.group(1));
    int line = suffix.group(2) == null ? 0 : Integer.parseInt(suffix.group(2));
    if (status == 401 || status == 403 || status == 405) {
      return fatal(reason);
    }
    Matcher error = WRITE_ERROR.matcher(message);
    if (line > 0 && error.find()) {
      int errno = error.group(1) == null ? 0 : Integer.parseInt(error.group(1));
      String cause = message.substring(error.end());
      if (errno == NAME_TOO_LONG || (errno <= 0 && BAD_DATA.matcher(cause).lookingAt())) {
        return new Reply.RowRefused(line, reason);
      }
      return errno > 0 || OUT_OF_MEMORY.matcher(cause).find()
          ? new Reply.Unavailable(reason)
          : new Reply.RowBlamed(line, reason);
    }
    if (line > 0 && (status == 400 || status == 413)) {
      return new Reply.RowRefused(line, reason);
    }
    return status == 413 ? new Reply.TooLarge(reason) : new Reply.Unavailable(reason);
  }

  static Reply overTcp(String message, boolean wasConnected, ClientString client) {
    String reason = reason(message, client);
    if (wasConnected) {
      return new Reply.Broken(reason);
    }
    return message.contains("authentication") ? fatal(reason) : new Reply.Unavailable(reason);
  }

  private static Reply fatal(String reason) {
    return new Reply.Fatal(
        new ConnectException(
            "QuestDB does not let this client write: "
                + reason
                + ". Check the address and the credentials."));
  }

  private static String reason(String message, ClientString client) {
    String words =
        message
            .replaceFirst(
                "^Could not flush buffer: (failed to parse .{0,50}line\\(s\\):(\\s|\\\\n)*)?", "")
            .replaceFirst("^error in line \\d+: ", "");
    return Text.oneLine(client.withoutSecrets(words), 500);
  }
}
