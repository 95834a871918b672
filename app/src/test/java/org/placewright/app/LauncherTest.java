package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;

/** The launcher and the program that it builds, as processes of their own. */
class LauncherTest {
    private static final String LAUNCHER =
            Prerequisites.CHECKOUT.resolve("placewright").toString();

    @TempDir
    Path folder;

    @BeforeAll
    static void needsMaven() {
        Prerequisites.program("mvn");
    }

    @Test
    void aCommandRunsFromAnyFolderAndPrintsNothingElse() throws Exception {
        Process process = new ProcessBuilder(LAUNCHER, "generate", "single-switch", "--nodes", "2", "-o", "a b.yaml")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(process.getInputStream()).hasContent("Wrote a b.yaml: 2 nodes, 1 switch, 1 queue");
        assertThat(process.waitFor()).isZero();
        assertThat(folder.resolve("a b.yaml")).exists();
    }

    @Test
    @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
    void withoutADisplayItSaysWhatIsMissingAndWhatWorks() {
        assertThat(Processes.output(Map.of("DISPLAY", ""), LAUNCHER))
                .contains("DISPLAY is not set", "import, generate, describe")
                .doesNotContain("\tat ");
    }

    @Test
    void aMissingToolkitIsNamed() {
        assertThat(Desktop.whatIsMissing(
                        new RuntimeException(new UnsupportedOperationException("Unable to load glass GTK library."))))
                .contains("needs GTK 3, which could not be loaded");
    }
}
