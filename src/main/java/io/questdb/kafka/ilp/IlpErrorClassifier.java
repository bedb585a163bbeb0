package io.questdb.kafka.ilp;

import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.text.Text;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * Tells bad rows from server faults, and throws for the latter as a {@link Transport} does. The
 * client's message is all there is to go by. It can echo a record's names and values, so only its
 * fixed start and its suffix are matched.
 */
final class IlpErrorClassifier {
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

  private static final Pattern PASSING =
      Pattern.compile(
          "(?i)global RSS memory limit|sun\\.misc\\.Unsafe|could not"
              + " (mmap|allocate)|java.lang.OutOfMemoryError|table is suspended|replica access is"
              + " read-only");

  /** A 403 echoes names but no values, and no name can hold a colon. */
  private static final Pattern READ_ONLY =
      Pattern.compile("(?i):[ \"](replica access is read-only|write permission denied)");

  private static final int NAME_TOO_LONG = 36;

  private final UnaryOperator<String> withoutSecrets;

  IlpErrorClassifier(UnaryOperator<String> withoutSecrets) {
    this.withoutSecrets = withoutSecrets;
  }

  WriteResult overHttp(String message) {
    String reason = reason(message);
    Matcher suffix = STATUS.matcher(message);
    if (!suffix.find()) {
      throw new UnavailableException(reason);
    }
    int status = Integer.parseInt(suffix.group(1));
    int line = suffix.group(2) == null ? 0 : Integer.parseInt(suffix.group(2));
    Matcher error = WRITE_ERROR.matcher(message);
    if (line > 0 && error.find()) {
      int errno = error.group(1) == null ? 0 : Integer.parseInt(error.group(1));
      String cause = message.substring(error.end());
      if (errno == NAME_TOO_LONG || (errno <= 0 && BAD_DATA.matcher(cause).lookingAt())) {
        return new WriteResult.RowRefused(line, reason);
      } else if (errno > 0 || PASSING.matcher(cause).lookingAt()) {
        throw new UnavailableException(reason);
      }
      return new WriteResult.RowBlamed(line, reason);
    } else if (line > 0 && (status == 400 || status == 413)) {
      return new WriteResult.RowRefused(line, reason);
    } else if (status == 413) {
      return new WriteResult.TooLarge(reason);
    } else if (status == 404) {
      throw UnavailableException.unexplained(reason);
    } else if (UnavailableException.isOutage(status)
        || (status == 403 && READ_ONLY.matcher(message).find())) {
      throw new UnavailableException(reason);
    }
    throw permanent(reason);
  }

  WriteResult overTcp(String message, boolean wasConnected) {
    if (wasConnected) {
      return new WriteResult.ConnectionBroken(reason(message));
    }
    throw message.contains("authentication")
        ? permanent(reason(message))
        : new UnavailableException(reason(message));
  }

  private static ConnectException permanent(String reason) {
    return new ConnectException(
        "QuestDB does not let this client write: "
            + reason
            + ". Check the address, http.path and the credentials.");
  }

  private String reason(String message) {
    String words =
        message
            .replaceFirst(
                "^Could not flush buffer: (failed to parse .{0,50}line\\(s\\):(\\s|\\\\n)*)?", "")
            .replaceFirst("^error in line \\d+: ", "");
    return Text.oneLine(withoutSecrets.apply(words), 500);
  }
}
