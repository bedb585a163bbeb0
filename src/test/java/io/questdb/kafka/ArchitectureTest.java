package io.questdb.kafka;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final String ROOT = "io.questdb.kafka";
  private static final JavaClasses PLUGIN = new ClassFileImporter().importPath("target/classes");
  private static final JavaClasses ALL =
      new ClassFileImporter().importPaths("target/classes", "target/cli/classes");

  /** From the bottom up. */
  private static final List<String> LAYERS =
      List.of(
          "text",
          "time",
          "schema",
          "value",
          "config",
          "worker",
          "record",
          "format",
          "known",
          "jq",
          "mapping",
          "registry",
          "sql",
          "catalog",
          "ilp",
          "metrics",
          "delivery",
          "");

  @Test
  void aPackageKnowsOnlyThoseBelowIt() {
    assertThat(PLUGIN.stream().map(ArchitectureTest::layer)).hasSameElementsAs(LAYERS);
    for (JavaClass type : PLUGIN) {
      assertThat(
              type.getDirectDependenciesFromSelf().stream()
                  .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                  .filter(target -> target.getPackageName().startsWith(ROOT))
                  .map(ArchitectureTest::layer))
          .as(type.getName())
          .isSubsetOf(LAYERS.subList(0, LAYERS.indexOf(layer(type)) + 1));
    }
  }

  @Test
  void noPackagesDependOnEachOther() {
    slices().matching(ROOT + ".(**)").should().beFreeOfCycles().check(ALL);
  }

  @ParameterizedTest
  @ValueSource(strings = {"src/main/java", "src/cli/java"})
  void noPackageHasMoreThanTwentyFiles(String root) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(root))) {
      assertThat(files.filter(Files::isRegularFile).collect(groupingBy(Path::getParent)))
          .allSatisfy((folder, sources) -> assertThat(sources).hasSizeLessThanOrEqualTo(20));
    }
  }

  @Test
  void noClassesDependOnEachOther() {
    SliceAssignment byFile =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return type.getPackageName().startsWith(ROOT)
                ? SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""))
                : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "source files";
          }
        };
    slices().assignedFrom(byFile).should().beFreeOfCycles().check(ALL);
  }

  /** The worker supplies Kafka's classes, and its internals move between releases. */
  @Test
  void thePluginUsesKafkasPublicApiAloneOutsideTheWorkerPackage() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..kafka.worker..", "..kafka.jq..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Field.class)
        .check(PLUGIN);
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.kafka..utils..",
            "org.apache.kafka..internals..",
            "org.apache.kafka.connect.runtime..")
        .check(PLUGIN);
  }

  @Test
  void onlyTheCompilerUsesTheInternalsOfJacksonJq() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..kafka.jq.compiler")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("net.thisptr.jackson.jq.internal..")
        .check(PLUGIN);
  }

  @Test
  void rowsAreMadeWithoutTheNetwork() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..kafka.mapping..",
            "..kafka.format..",
            "..kafka.known..",
            "..kafka.jq..",
            "..kafka.value..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.net..", "io.questdb.client..")
        .check(PLUGIN);
  }

  private static String layer(JavaClass type) {
    return type.getPackageName().replaceFirst(ROOT + "\\.?(\\w*).*", "$1");
  }
}
