package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.placewright.model.rules.SlurmVersion;

/** Asks a real slurmctld whether it starts on some files, exactly as they are written. {@code src/test/slurm/try} does the work. */
public record SlurmTrial(Path root) {
    private static final int REFUSED = 3;

    /** This machine's own, which is 22.05 in CI. */
    public static SlurmTrial installed() throws IOException, InterruptedException {
        Prerequisites.program("slurmctld");
        return isolated(Path.of("/"));
    }

    /** The one that {@link SlurmSandbox} starts. */
    public static SlurmTrial recent() throws IOException, InterruptedException {
        return isolated(Prerequisites.slurmRoot());
    }

    private static SlurmTrial isolated(Path root) throws IOException, InterruptedException {
        Prerequisites.permission("unshare", "--net", "--mount", "true");
        return new SlurmTrial(root);
    }

    public SlurmVersion version() {
        return SlurmVersion.parse(Processes.output(
                        Map.of(), Prerequisites.program("chroot"), root.toString(), "/usr/sbin/slurmctld", "-V")
                .replaceFirst("^\\D+", ""));
    }

    /** The errors in the controller's log, if it does not start. The folder's slurm.conf has neither its host nor its ports. */
    public Optional<String> refusalOf(Path folder) throws IOException {
        Process trial = new ProcessBuilder(
                        Prerequisites.program("python3"),
                        Prerequisites.CHECKOUT.resolve("app/src/test/slurm/try").toString(),
                        root.toString(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        String log = new String(trial.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int exit = trial.onExit().join().exitValue();
        assertThat(exit).as(log).isIn(0, REFUSED);
        return exit == 0
                ? Optional.empty()
                : Optional.of(log.lines()
                        .filter(line -> line.matches(".*(error|fatal):(?!.*(?i:mpi|pmix|state file|NOTE)).*"))
                        .collect(Collectors.joining("\n")));
    }
}
