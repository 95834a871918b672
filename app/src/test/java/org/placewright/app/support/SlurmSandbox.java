package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.workspace.Workspace;

/**
 * A real Slurm 24.11 with made-up nodes, on free ports of loopback. {@code PLACEWRIGHT_SLURM_ROOT} names another installation,
 * such as one of 26.05. Nothing is executed: a job holds its nodes until it is cancelled. {@code src/test/slurm/sandbox} does the
 * work, and stops the daemons when this Java ends, however it ends.
 *
 * <p>The folder given holds {@code nodes.conf} (nodes, partitions and scheduling settings) and, if wanted, {@code topology.conf},
 * {@code topology.yaml} and {@code gres.conf}, as an export does.
 */
public final class SlurmSandbox implements AutoCloseable {
    /** Those beside root. They have no rights, and no association until a test adds one. */
    public static final List<String> USERS = List.of("ann", "bob", "cat", "dan");

    private static final int REFUSED = 3;

    private final Path folder;
    private final Process keeper;
    private final Optional<String> refusal;
    private final Map<String, Sshd> logins = new HashMap<>();

    private SlurmSandbox(Path folder, String... options) throws IOException {
        this.folder = folder.toAbsolutePath();
        List<String> command = new ArrayList<>(List.of(
                Prerequisites.program("python3"),
                Prerequisites.CHECKOUT.resolve("app/src/test/slurm/sandbox").toString(),
                "run",
                Prerequisites.slurmRoot().toString(),
                folder.toString()));
        command.addAll(List.of(options));
        keeper = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (BufferedReader out = keeper.inputReader(StandardCharsets.UTF_8)) {
            String first = out.readLine();
            refusal = "ready".equals(first)
                    ? Optional.empty()
                    : Optional.of(first + "\n" + out.lines().collect(Collectors.joining("\n")));
        }
        refusal.ifPresent(
                log -> assertThat(keeper.onExit().join().exitValue()).as(log).isEqualTo(REFUSED));
    }

    /** Writes {@code nodes.conf} into a new folder, for one of the methods that start Slurm. */
    public static Path configured(Path folder, String nodes) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve("nodes.conf"), nodes);
        return folder;
    }

    public static SlurmSandbox start(Path folder) throws IOException {
        return new SlurmSandbox(folder).running();
    }

    /** With MariaDB and slurmdbd. {@code AccountingStorageEnforce} and {@code AccountingStorageTRES} go into nodes.conf. */
    public static SlurmSandbox startWithAccounting(Path folder) throws IOException {
        return new SlurmSandbox(folder, "--accounting").running();
    }

    /** The controller's log if it does not start on this configuration. */
    public static Optional<String> refusalOf(Path folder) throws IOException {
        try (SlurmSandbox slurm = new SlurmSandbox(folder)) {
            return slurm.refusal;
        }
    }

    private SlurmSandbox running() {
        assertThat(refusal).isEmpty();
        return this;
    }

    /** Runs a client as root. It must succeed. It sees none of the test's files, so give sbatch {@code --wrap}. */
    public String run(String client, String... arguments) {
        return runAs("root", client, arguments);
    }

    public String runAs(String user, String client, String... arguments) {
        Outcome outcome = attemptAs(user, client, arguments);
        assertThat(outcome.exit())
                .as("%s %s: %s%s", client, String.join(" ", arguments), outcome.out(), outcome.err())
                .isZero();
        return outcome.out();
    }

    public Outcome attemptAs(String user, String client, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(folder.resolve("bin").resolve(client).toString()), Stream.of(arguments))
                        .toList());
        builder.environment().putAll(environment(user));
        try {
            Path errors = Files.createTempFile(folder, client, ".err");
            Process process = builder.redirectError(errors.toFile()).start();
            process.getOutputStream().close();
            String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Outcome(process.onExit().join().exitValue(), out, Files.readString(errors));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a process that is to find this Slurm's clients, and act as this user. */
    public Map<String, String> environment(String user) {
        return Map.of(
                "PATH",
                folder.resolve("bin") + ":/usr/bin:/bin",
                "SLURM_CONF",
                folder.resolve("run/slurm.conf").toString(),
                "AS",
                user);
    }

    /** For {@code Reading.take}. */
    public Shell shell(String user) {
        return new Shell(new Connection(Scheduler.SLURM, "", "", "", environment(user)), Shell.DEFAULT_TIMEOUT, false);
    }

    /** The arguments, and after them the options by which {@code capture} and {@code live} reach this Slurm as this user. */
    public Object[] reachedAs(String user, Object... arguments) {
        return Stream.concat(
                        Stream.of(arguments),
                        Stream.of("--from", "slurm", "--ssh", Sshd.HOST, "--ssh-config", sshConfig(user)))
                .toArray();
    }

    /** A new workspace with this Slurm's design, whose {@code live} and {@code submit} act as this user without further options. */
    public CliWorkspace workspace(String user, Path workspace) {
        Shell shell = shell(user);
        Reading reading = Reading.take(shell);
        try (Workspace made = Workspace.open(Workspace.create(workspace, reading.cluster(), "test"))) {
            made.site().remember(shell.connection(), reading);
        }
        return new CliWorkspace(workspace);
    }

    /** A command that runs inside the test's Java has that Java's PATH, so it finds these clients only through a login. */
    public Path sshConfig(String user) {
        return logins.computeIfAbsent(user, any -> login(user, "")).configuration();
    }

    /** An sshd of the caller's own, with further lines of configuration, that leads to this Slurm. */
    public Sshd login(String user, String settings) {
        try {
            Path home = Files.createTempDirectory(folder, "ssh-" + user);
            return new Sshd(
                    home,
                    environment(user).entrySet().stream()
                            .map(variable -> " \"" + variable + "\"")
                            .collect(Collectors.joining("", "SetEnv \"HOME=" + home + "\"", "\n" + settings)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The controller's. */
    public String log() {
        return SourceFile.read(folder.resolve("run/slurmctld.log")).text();
    }

    @Override
    public void close() throws IOException {
        logins.values().forEach(Sshd::close);
        keeper.getOutputStream().close();
        keeper.onExit().join();
    }
}
