package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;

/** The launcher's own decisions, with a script in place of Java that prints its arguments. */
class InstalledLauncherTest {
    private static final String JAVA = """
            #!/usr/bin/env bash
            case $* in
                *\\ -version) echo "openjdk version \\"$VERSION\\"" >&2 ;;
                --dry-run*) [[ $VERSION == 17* ]] ;;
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
                Prerequisites.CHECKOUT.resolve("app/src/main/packaging/bin/placewright"),
                folder.resolve("a/bin/placewright"));
        Files.createFile(folder.resolve("a/lib/placewright.jar"));
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("jdk/bin/java"), JAVA), PosixFilePermissions.fromString("rwx------"));
        environment.putAll(Map.of(
                "JAVA_HOME",
                folder.resolve("jdk").toString(),
                "HOME",
                folder.toString(),
                "PLACEWRIGHT_JAVA_OPTIONS",
                "",
                "VERSION",
                "17.0.9"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_392", "11.0.2"})
    void anOldJavaIsNamed(String version) {
        environment.put("VERSION", version);
        assertThat(launch("--version"))
                .singleElement()
                .asString()
                .startsWith("error: Java 17 or later is needed")
                .contains(version);
    }

    @Test
    void anAbsentJavaIsNamed() {
        environment.put("JAVA_HOME", folder.toString());
        assertThat(launch()).singleElement().asString().contains("JAVA_HOME", "has no bin/java");
    }

    @Test
    void theUsersOptionsComeLastAndReplaceThoseThatWouldClash() {
        assertThat(launch("describe", "a b"))
                .contains("-XX:+UseSerialGC", "-Xms256m")
                .endsWith("describe", "a b");
        environment.put("PLACEWRIGHT_JAVA_OPTIONS", "-XX:+UseG1GC -Xmx100m *");
        assertThat(launch("site.db"))
                .containsSequence("-XX:+UseG1GC", "-Xmx100m", "*", "-jar")
                .doesNotContain("-XX:+UseSerialGC", "-Xms256m");
    }

    private List<String> launch(String... arguments) {
        String[] command = Stream.concat(
                        Stream.of("bash", folder.resolve("a/bin/placewright").toString()), Stream.of(arguments))
                .toArray(String[]::new);
        return Processes.output(environment, command).lines().toList();
    }
}
