package org.placewright.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.placewright");
    private static final List<String> MODEL_LAYERS = Stream.of(
                    "text",
                    "resource",
                    "rules",
                    "settings",
                    "node",
                    "wiring",
                    "rack",
                    "selection",
                    "classad",
                    "cluster",
                    "job",
                    "fabric",
                    "routing",
                    "layout",
                    "placement",
                    "scheduler",
                    "explain",
                    "status",
                    "replay",
                    "edit",
                    "check",
                    "whatif",
                    "tuning",
                    "audit",
                    "picture",
                    "past",
                    "format",
                    "site",
                    "store",
                    "workspace",
                    "recording")
            .map(name -> "org.placewright.model." + name + "..")
            .toList();

    @Test
    void eachModelPackageUsesOnlyThoseBeforeIt() {
        for (int layer = 0; layer < MODEL_LAYERS.size() - 1; layer++) {
            forbid(
                    MODEL_LAYERS.get(layer),
                    MODEL_LAYERS.subList(layer + 1, MODEL_LAYERS.size()).toArray(String[]::new));
        }
        noClasses()
                .that()
                .resideInAPackage("org.placewright.model..")
                .should()
                .resideOutsideOfPackages(MODEL_LAYERS.toArray(String[]::new))
                .check(CLASSES);
    }

    @Test
    void neitherTheModelNorACommandTouchesJavaFx() {
        forbid("org.placewright.model..", "javafx..");
        forbid("org.placewright.app.cli..", "javafx..", "org.placewright.views..");
    }

    @Test
    void theStoreUsesTheClusterFileAndNoOtherFormat() {
        noClasses()
                .that()
                .resideInAPackage("..model.store..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("..model.format..")
                        .and(JavaClass.Predicates.resideOutsideOfPackages(
                                "..format.clusterfile..", "..format.document..", "..format.io..", "..format.plan..")))
                .check(CLASSES);
    }

    @Test
    void onlyTheStoreSpeaksSql() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..model.store..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "org.sqlite..")
                .check(CLASSES);
    }

    @Test
    void featuresStagesCommandsAndFormatsFormNoCycles() {
        slices().matching("org.placewright.views.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
        Stream.of("model.scheduler", "app.cli")
                .forEach(parent -> slices().matching("org.placewright." + parent + ".(*)..")
                        .should()
                        .beFreeOfCycles()
                        .check(CLASSES));
        slices().matching("org.placewright.model.format.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    private static void forbid(String from, String... to) {
        noClasses()
                .that()
                .resideInAPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(to)
                .check(CLASSES);
    }
}
