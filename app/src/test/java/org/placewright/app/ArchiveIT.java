package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.placewright.app.support.Installation;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Xvfb;

/** What `mvn package` has made, away from the checkout. */
class ArchiveIT {
    private static final String VERSION = "placewright " + System.getProperty("placewright.version") + "\n";

    @TempDir
    static Path temporary;

    private static Installation installed;

    @BeforeAll
    static void unpack() throws IOException {
        installed = Installation.unpack(Path.of(System.getProperty("placewright.archive")), temporary);
    }

    @Test
    void itImportsSimulatesAndExports() throws Exception {
        assertThat(installed.done("--version")).isEqualTo(new Outcome(0, VERSION, ""));
        Files.writeString(
                installed.home().resolve("slurm.conf"),
                "NodeName=cn[1-16] CPUs=4\nPartitionName=batch Nodes=ALL Default=YES\n");
        installed.done("import", "slurm.conf", "-o", "my site.db");
        String trace = installed
                .folder()
                .resolve("sample-clusters/cube-16/workload.swf")
                .toString();
        assertThat(installed
                        .done("simulate", "my site.db", trace, "--json")
                        .json()
                        .get("jobs")
                        .asInt())
                .isPositive();
        installed.done("export", "my site.db", "--to", "slurm", "-o", "out");
        assertThat(installed.home().resolve("out/nodes.conf"))
                .content()
                .contains("NodeName=cn[1-16]", "PartitionName=batch");
    }

    @Test
    void itTakesTheUsersOwnOptionsForJava() throws Exception {
        Outcome outcome =
                installed.run(Map.of("PLACEWRIGHT_JAVA_OPTIONS", "-XX:+UseParallelGC -Xmx100m -Xlog:gc"), "--version");
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.out()).contains("Using Parallel").endsWith(VERSION);
    }

    @Test
    void itNeedsNoHome() throws Exception {
        Outcome outcome = installed.run(
                Map.of("HOME", installed.folder().resolve("absent").toString()), "--version");
        assertThat(outcome).isEqualTo(new Outcome(0, VERSION, ""));
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void theWindowOpens() throws IOException {
        Path log = temporary.resolve("log");
        try (Xvfb display = new Xvfb("1366x768")) {
            display.showUntilOpen(installed.launcher("cube-16"), "cube-16", log);
        }
        assertThat(log).content().doesNotContain("Exception");
        assertThat(installed.home().resolve(".local/share/placewright/cube-16.db"))
                .exists();
    }

    @Test
    void itHoldsWhatAUserNeedsBesideTheProgram() {
        assertThat(List.of(
                        "sample-clusters/fat-tree/jobs/wide.sh",
                        "docs/install.md",
                        "share/applications/placewright.desktop",
                        "share/icons/hicolor/256x256/apps/placewright.png"))
                .allSatisfy(name -> assertThat(installed.folder().resolve(name)).isNotEmptyFile());
        assertThat(installed.folder().resolve("share/bash-completion/completions/placewright"))
                .hasContent(Outcome.done("completion").out());
    }

    /** Equal both ways, so that a test library in the archive fails too. */
    @Test
    void everyJarHasANoticeAndEveryNoticeItsText() throws IOException {
        List<String[]> rows = Files.readAllLines(installed.folder().resolve("NOTICE.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .map(line -> line.split("\\|", -1))
                .toList();
        assertThat(names(installed.folder().resolve("lib")).stream()
                        .filter(jar -> !jar.startsWith("placewright"))
                        .map(jar -> jar.replaceFirst("-\\d.*", "")))
                .hasSameElementsAs(quoted(rows, 1));
        assertThat(installed.folder().resolve("LICENSE")).content().contains("Apache License");
        assertThat(quoted(rows, 4))
                .filteredOn(text -> !text.equals("LICENSE"))
                .hasSameElementsAs(names(installed.folder().resolve("licenses")));
    }

    private static List<String> quoted(List<String[]> rows, int column) {
        return rows.stream()
                .flatMap(row -> Pattern.compile("`(.+?)`").matcher(row[column]).results())
                .map(found -> found.group(1))
                .toList();
    }

    private static List<String> names(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
