package io.questdb.kafka;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final String ROOT = "io.questdb.kafka";
  private static final JavaClasses PLUGIN = new ClassFileImporter().importPath("target/classes");

  @ParameterizedTest
  @CsvSource({
    "text,",
    "time, text",
    "schema, text",
    "config, text time schema",
    "message, text time schema config",
    "mapping, text time schema config message",
    "catalog, text time schema config",
    "ilp, text time schema config message mapping",
    "metrics, text time schema config message catalog",
    "delivery, text time schema config message mapping catalog ilp metrics",
    "'', text time schema config message mapping catalog ilp metrics delivery"
  })
  void aPackageKnowsOnlyThoseBelowIt(String name, String below) {
    Set<String> known =
        PLUGIN.stream()
            .filter(type -> shortName(type).equals(name))
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .map(dependency -> dependency.getTargetClass().getBaseComponentType())
            .filter(type -> type.getPackageName().startsWith(ROOT))
            .map(ArchitectureTest::shortName)
            .collect(toSet());
    assertThat(PLUGIN.stream().map(ArchitectureTest::shortName)).contains(name);
    assertThat(known).isSubsetOf((name + " " + below).split(" "));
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
    slices().assignedFrom(byFile).should().beFreeOfCycles().check(PLUGIN);
  }

  @Test
  void rowsAreMadeWithoutTheNetwork() {
    noClasses()
        .that()
        .resideInAnyPackage("..kafka.mapping", "..kafka.message")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.net..", "io.questdb.client..")
        .check(PLUGIN);
  }

  private static String shortName(JavaClass type) {
    return type.getPackageName().replaceFirst(ROOT + "\\.?", "");
  }
}
