package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** What a test needs of the machine. Without it the test is skipped with a reason, or, in CI, fails. */
public final class Prerequisites {
    public static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    private Prerequisites() {}

    /** A real site's file. These belong to other people, and so lie beside the checkout. */
    public static Path data(String name) {
        Path path = CHECKOUT.resolveSibling("shared").resolve("data").resolve(name);
        that(Files.exists(path), path + " is absent");
        return path;
    }

    public static String program(String name) {
        Optional<Path> found = Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
                .map(folder -> Path.of(folder).resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
        that(found.isPresent(), name + " is not installed");
        return found.orElseThrow().toString();
    }

    public static void library(String name) {
        if (System.getProperty("os.name").equals("Linux")) {
            that(Processes.output(Map.of(), program("ldconfig"), "-p").contains(name), name + " is not installed");
        }
    }

    /** A command that succeeds only where the machine allows what the test does. */
    public static void permission(String... command) throws IOException, InterruptedException {
        program(command[0]);
        that(
                new ProcessBuilder(command).start().waitFor() == 0,
                "this machine does not allow " + String.join(" ", command));
    }

    public static void font() {
        if (System.getProperty("os.name").equals("Linux")) {
            that(!Processes.output(Map.of(), program("fc-list")).isBlank(), "no font is installed");
        }
    }

    /** The folder that holds a recent Slurm, which only root can enter. */
    public static Path slurmRoot() {
        Map<String, String> environment = System.getenv();
        Path root = Path.of(environment.getOrDefault(
                "PLACEWRIGHT_SLURM_ROOT",
                environment.getOrDefault("XDG_CACHE_HOME", environment.get("HOME") + "/.cache")
                        + "/placewright/slurm-24.11"));
        that(
                Files.exists(root.resolve("usr/sbin/slurmctld"), LinkOption.NOFOLLOW_LINKS),
                "Slurm 24.11 is not installed in " + root + "; .ci/run installs it");
        that(System.getProperty("user.name").equals("root"), "only root can start the Slurm in " + root);
        return root;
    }

    /** The folder that holds HTCondor's daemons, which only root can enter. */
    static Path condorRoot() {
        Map<String, String> environment = System.getenv();
        Path root = Path.of(
                environment.getOrDefault("XDG_CACHE_HOME", environment.get("HOME") + "/.cache"),
                "placewright",
                "htcondor");
        that(
                Files.exists(root.resolve("usr/sbin/condor_master")),
                "HTCondor's daemons are not in " + root + "; .ci/run installs them");
        that(System.getProperty("user.name").equals("root"), "only root can start the HTCondor in " + root);
        return root;
    }

    private static void that(boolean present, String otherwise) {
        if (System.getenv("CI") != null) {
            assertThat(present).as(otherwise).isTrue();
        }
        Assumptions.assumeTrue(present, otherwise);
    }
}
