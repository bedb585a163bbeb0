package io.questdb.kafka.value;

import io.questdb.kafka.text.Text;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.kafka.connect.errors.DataException;

/** Why a record cannot be stored. The message is the whole story, so there is no stack trace. */
public final class Rejection extends DataException {
  private static final long serialVersionUID = 1;

  /** The kinds of rejection. Their labels are permanent, and docs/troubleshooting.md lists them. */
  public enum Cause {
    MALFORMED,
    BAD_SHAPE,
    JQ_ERROR,
    TYPE_MISMATCH,
    BAD_TIME,
    MISSING_KEY,
    MISSING_VALUE,
    NAME_COLLISION,
    UNKNOWN_FIELD,
    EMPTY_ROW,
    BAD_TABLE,
    LIMIT_EXCEEDED,
    REFUSED_BY_SERVER,
    INTERNAL_ERROR;

    public Rejection because(String reason) {
      return new Rejection(this, reason);
    }

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Ends the reason where the config has fields that must not be shown. */
  public static final String HIDING =
      " The message's content is not shown, since fields.exclude is set.";

  /** Users' text never holds these, since its control characters are escaped. */
  private static final char CONTENT_START = '\u0002';

  private static final char CONTENT_END = '\u0003';
  private static final Pattern CONTENT =
      Pattern.compile(CONTENT_START + "([^" + CONTENT_END + "]*)" + CONTENT_END);

  private final Cause kind;
  private final String reason;
  private boolean hidesContent;
  private String table = "";
  private String field = "";
  private boolean failsTask;

  public Rejection(Cause kind, String reason) {
    super(reason);
    this.kind = kind;
    this.reason = reason;
  }

  /** Marks a part of a reason that may hold the value of any field, an excluded one too. */
  public static String content(String text) {
    return CONTENT_START + text + CONTENT_END;
  }

  public void hideContent(boolean hide) {
    hidesContent = hide;
  }

  public Rejection inTable(String name) {
    table = name;
    return this;
  }

  public Rejection ofField(String name) {
    field = name;
    return this;
  }

  /** For a fault that is not the record's, so that dead-lettering it would only hide the fault. */
  public Rejection failingTask() {
    failsTask = true;
    return this;
  }

  public boolean failsTask() {
    return failsTask;
  }

  public Cause kind() {
    return kind;
  }

  public String reason() {
    return CONTENT.matcher(reason).replaceAll(hidesContent ? "[hidden]" : "$1")
        + (hidesContent ? HIDING : "");
  }

  /** The reason, and a suffix to group by. Connect copies only this text into a dead letter. */
  @Override
  public String getMessage() {
    return reason()
        + " [cause="
        + kind.label()
        + (table.isEmpty() ? "" : ", table=" + Text.quote(table))
        + (field.isEmpty() ? "" : ", field=" + Text.quote(field))
        + "]";
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
