package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads docs/runbooks.md, so that tests run what it says. */
final class Runbook {
  private Runbook() {}

  /** The first block of code under the heading. */
  static String code(String heading) throws IOException {
    Matcher block =
        Pattern.compile("(?s)## " + Pattern.quote(heading) + "\n.*?```\\w+\n(.*?)```")
            .matcher(Files.readString(Path.of("docs/runbooks.md")));
    assertThat(block.find()).as(heading).isTrue();
    return block.group(1);
  }
}
