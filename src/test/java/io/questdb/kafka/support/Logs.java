package io.questdb.kafka.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestWatcher;

/** Keeps what the connector logs during each test, and prints it if the test fails. */
public final class Logs implements BeforeEachCallback, TestWatcher {
  private static final ByteArrayOutputStream TEXT = new ByteArrayOutputStream();
  private static final PrintStream CAPTURE = new PrintStream(TEXT, true, UTF_8);

  public static String text() {
    return TEXT.toString(UTF_8);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    TEXT.reset();
    System.setErr(CAPTURE);
  }

  @Override
  public void testFailed(ExtensionContext context, Throwable cause) {
    text().lines().limit(100).forEach(System.out::println);
  }
}
