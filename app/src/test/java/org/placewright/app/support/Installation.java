package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The archive, unpacked read-only at a path with spaces, and run from elsewhere by an ordinary user. */
public record Installation(Path folder, Path home) {
    private static final boolean AS_ROOT =
            Processes.output(Map.of(), "id", "-u").strip().equals("0");

    public static Installation unpack(Path archive, Path temporary) throws IOException {
        Path folder = Files.createDirectories(temporary.resolve("my tools/placewright 1"));
        Path home = Files.createDirectory(temporary.resolve("home"));
        quietly("tar", "-xzf", archive.toString(), "-C", folder.toString(), "--strip-components=1");
        quietly("chmod", "-R", "a-w", folder.toString());
        quietly("chmod", "a+rx", temporary.toString(), folder.getParent().toString(), folder.toString());
        if (AS_ROOT) {
            quietly("chown", "65534:65534", home.toString());
        }
        Files.createSymbolicLink(home.resolve("placewright"), home.relativize(folder.resolve("bin/placewright")));
        return new Installation(folder, home);
    }

    private static void quietly(String... command) {
        assertThat(Processes.output(Map.of(), command)).isEmpty();
    }

    /** Through a link, and with none of the test's environment but the way to Java. */
    public ProcessBuilder launcher(String... arguments) {
        List<String> command = new ArrayList<>();
        if (AS_ROOT) {
            command.addAll(
                    List.of(Prerequisites.program("setpriv"), "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        command.add("./placewright");
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        "/usr/bin:/bin",
                        "HOME",
                        home.toString(),
                        "JAVA_HOME",
                        System.getProperty("java.home")));
        return builder;
    }

    public Outcome run(Map<String, String> environment, String... arguments) throws IOException, InterruptedException {
        Path err = home.resolveSibling("stderr");
        ProcessBuilder builder = launcher(arguments).redirectError(err.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Outcome(process.waitFor(), out, Files.readString(err));
    }

    /** Runs a command that must succeed. */
    public Outcome done(String... arguments) throws IOException, InterruptedException {
        Outcome outcome = run(Map.of(), arguments);
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        return outcome;
    }
}
