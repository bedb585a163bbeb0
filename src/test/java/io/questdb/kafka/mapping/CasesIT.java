package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CasesIT {
  @TestFactory
  List<DynamicTest> messagesBecomeRows() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/cases"))) {
      for (Path file : files.sorted().toList()) {
        for (Case given : Case.readAll(Files.readString(file))) {
          CaseRun.onBothPaths(file.getFileName() + ": " + given.name(), given).forEach(tests::add);
        }
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @TestFactory
  List<DynamicTest> theManualsExamplesHold() throws IOException {
    String page = Files.readString(Path.of("docs/mapping.md"));
    List<DynamicTest> tests = new ArrayList<>();
    for (MatchResult block :
        Pattern.compile("(?s)```yaml\n(.*?)```").matcher(page).results().toList()) {
      long line = page.substring(0, block.start()).lines().count() + 1;
      CaseRun.onBothPaths("mapping.md:" + line, Case.read(block.group(1))).forEach(tests::add);
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }
}
