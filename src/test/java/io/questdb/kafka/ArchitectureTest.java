package io.questdb.kafka;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PLUGIN = new ClassFileImporter().importPath("target/classes");

  @Test
  void importsPointOneWay() {
    List<String> layers =
        List.of(
            "..kafka.config", "..kafka.row", "..kafka.table", "..kafka.write", "io.questdb.kafka");
    for (int i = 0; i < layers.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(layers.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(layers.subList(i + 1, layers.size()).toArray(String[]::new))
          .check(PLUGIN);
    }
  }

  @Test
  void rowsAreMadeWithoutTheNetwork() {
    noClasses()
        .that()
        .resideInAPackage("..kafka.row")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.net..", "io.questdb.client..")
        .check(PLUGIN);
  }
}
