package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Needs;
import org.placewright.app.support.Processes;

/** The launcher's own decisions, with a script in place of Java that prints its arguments. */
class InstalledLauncherTest {
    private static final String JAVA = """
            #!/usr/bin/env bash
            case $* in
                *\\ -version) echo "openjdk version \\"$VERSION\\"" >&2 ;;
                *-Xshare:dump*)
                    echo dump >>"$HOME/dumps"
                    for word; do [[ $word != -XX:SharedArchiveFile=* ]] || echo part >"${word#*=}"; done
                    exit "$DUMP_EXIT" ;;
                *) printf '%s\\n' "$@" ;;
            esac
            """;

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();

    @BeforeEach
    void install() throws IOException {
        for (String name : List.of("a/bin", "a/lib", "jdk/bin")) {
            Files.createDirectories(folder.resolve(name));
        }
        Files.copy(
                Needs.CHECKOUT.resolve("app/src/main/packaging/bin/placewright"), folder.resolve("a/bin/placewright"));
        Files.createFile(folder.resolve("a/lib/placewright.jar"));
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("jdk/bin/java"), JAVA), PosixFilePermissions.fromString("rwx------"));
        environment.putAll(Map.of(
                "JAVA_HOME",
                folder.resolve("jdk").toString(),
                "HOME",
                folder.toString(),
                "XDG_CACHE_HOME",
                "",
                "PLACEWRIGHT_CLASS_DATA",
                "",
                "PLACEWRIGHT_JAVA_OPTIONS",
                "",
                "VERSION",
                "17.0.9",
                "DUMP_EXIT",
                "0"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_392", "11.0.2"})
    void anOldJavaIsNamed(String version) {
        environment.put("VERSION", version);
        assertThat(launch("a", "--version"))
                .singleElement()
                .asString()
                .startsWith("error: Java 17 or later is needed")
                .contains(version);
    }

    @Test
    void anAbsentJavaIsNamed() {
        environment.put("JAVA_HOME", folder.toString());
        assertThat(launch("a")).singleElement().asString().contains("JAVA_HOME", "has no bin/java");
    }

    @Test
    void longRunsKeepTheWholeCompiler() {
        String limit = "-XX:TieredStopAtLevel=1";
        assertThat(launch("a", "describe", "a b")).contains(limit).endsWith("describe", "a b");
        for (String command : List.of("simulate", "place", "compare")) {
            assertThat(launch("a", command, "a", "b")).contains("-jar").doesNotContain(limit);
        }
    }

    @Test
    void theWindowGetsShortPausesUnlessTheUserChoosesACollector() {
        environment.put("PLACEWRIGHT_CLASS_DATA", "off");
        assertThat(launch("a", "site.db")).contains("-XX:+UseG1GC", "-XX:TieredStopAtLevel=1");
        environment.put("PLACEWRIGHT_JAVA_OPTIONS", "-XX:+UseSerialGC");
        assertThat(launch("a", "site.db")).contains("-XX:+UseSerialGC").doesNotContain("-XX:+UseG1GC");
    }

    @Test
    void aRebuildANewJavaAndAMoveEachGetTheirOwnClassData() throws IOException {
        Path first = classData("a").orElseThrow();
        assertThat(classData("a")).contains(first);
        assertThat(folder.resolve("dumps")).hasContent("dump");

        Files.setLastModifiedTime(folder.resolve("a/lib/placewright.jar"), FileTime.fromMillis(0));
        Path rebuilt = classData("a").orElseThrow();
        assertThat(first).doesNotExist();
        Files.setLastModifiedTime(folder.resolve("jdk/bin/java"), FileTime.fromMillis(0));
        Path newJava = classData("a").orElseThrow();
        Files.move(folder.resolve("a"), folder.resolve("b"));
        assertThat(List.of(rebuilt, newJava, classData("b").orElseThrow()))
                .doesNotHaveDuplicates()
                .allMatch(Files::exists);
    }

    @Test
    void onlyTheNewestClassDataIsKept() throws IOException {
        List<Path> made = new ArrayList<>();
        for (int java = 0; java < 6; java++) {
            Files.setLastModifiedTime(folder.resolve("jdk/bin/java"), FileTime.fromMillis(java * 1000L));
            made.add(classData("a").orElseThrow());
        }
        assertThat(made).filteredOn(Files::exists).hasSize(4).contains(made.get(5));
    }

    @Test
    void aFailedDumpIsNeitherUsedNorRepeated() {
        environment.put("DUMP_EXIT", "1");
        assertThat(classData("a")).isEmpty();
        assertThat(classData("a")).isEmpty();
        assertThat(folder.resolve("dumps")).hasContent("dump");
    }

    @Test
    void aCacheThatCannotBeMadeIsPassedOverInSilence() {
        environment.put("XDG_CACHE_HOME", folder.resolve("jdk/bin/java").toString());
        assertThat(classData("a")).isEmpty();
    }

    private Optional<Path> classData(String installation) {
        List<String> arguments = launch(installation, "--version");
        assertThat(arguments).startsWith("-Xshare:auto").endsWith("--version");
        return arguments.stream()
                .filter(word -> word.startsWith("-XX:SharedArchiveFile="))
                .map(word -> Path.of(word.split("=", 2)[1]))
                .findFirst();
    }

    private List<String> launch(String installation, String... arguments) {
        String[] command = Stream.concat(
                        Stream.of(
                                "bash",
                                folder.resolve(installation)
                                        .resolve("bin/placewright")
                                        .toString()),
                        Stream.of(arguments))
                .toArray(String[]::new);
        return Processes.output(environment, command).lines().toList();
    }
}
