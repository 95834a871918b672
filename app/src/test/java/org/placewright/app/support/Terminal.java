package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.app.Main;

/** bash in a folder, with that folder's {@code bin} on its PATH and the real launcher on the tests' own classes. */
public record Terminal(Path folder, Path installation) {
    /** In a copy of a case. */
    public static Terminal inCase(String name, Path temporary) throws IOException {
        return in(Cases.copy(name, temporary), temporary);
    }

    public static Terminal in(Path folder, Path temporary) throws IOException {
        Path installation = temporary.resolve("installation");
        Path launcher = Files.createDirectories(installation.resolve("bin")).resolve("placewright");
        Files.copy(Prerequisites.CHECKOUT.resolve("app/src/main/packaging/bin/placewright"), launcher);
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                                .filter(entry -> !entry.isEmpty())
                                .map(entry -> Path.of(entry).toUri().toString())
                                .collect(Collectors.joining(" ")));
        Path jar = Files.createDirectories(installation.resolve("lib")).resolve("placewright.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return new Terminal(folder, installation);
    }

    /** The script is a file, so that its text does not depend on the tests' own locale. */
    public Outcome run(String script) throws IOException, InterruptedException {
        Path out = installation.resolve("out");
        Path err = installation.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(
                        "bash",
                        Files.writeString(installation.resolve("script"), script)
                                .toString())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .put(
                        "PATH",
                        folder.resolve("bin") + ":" + installation.resolve("bin") + ":" + System.getenv("PATH")
                                + ":/usr/sbin");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("PLACEWRIGHT_JAVA_OPTIONS", String.join(" ", Processes.SHORT_LIVED));
        Process process = builder.start();
        try {
            Processes.await(() -> script, () -> !process.isAlive());
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            Processes.stop(process);
        }
        return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    /** Every command of the script must succeed. */
    public Outcome done(String script) throws IOException, InterruptedException {
        Outcome outcome = run("set -e\n" + script);
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        return outcome;
    }

    public List<String> lines(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file));
    }
}
