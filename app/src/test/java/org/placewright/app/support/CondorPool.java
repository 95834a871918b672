package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Scheduler;

/**
 * A real HTCondor pool, in namespaces of its own that have only loopback. It begins with the central manager {@code head}, which
 * has a schedd. Every daemon ends when it is closed, or when this Java ends. Hosts are named without their domain.
 */
public final class CondorPool implements AutoCloseable {
    public static final String DOMAIN = ".example.org";

    private static final Path SCRIPTS = Path.of("src/test/htcondor").toAbsolutePath();
    private static final List<String> CLIENTS =
            List.of("config_val", "drain", "history", "off", "on", "q", "rm", "status", "update_machine_ad");

    private final Process process;
    private final Map<String, String> environment;

    /** The folder gets links to the pool's commands. */
    public CondorPool(Path folder) throws IOException, InterruptedException {
        this(folder, "");
    }

    /** With more configuration for head. */
    public CondorPool(Path folder, String configuration) throws IOException, InterruptedException {
        Path root = Prerequisites.condorRoot();
        Stream.of("nsenter", "chroot", "ip").forEach(Prerequisites::program);
        Prerequisites.permission("unshare", "--mount", "--net", "--uts", "--pid", "--fork", "true");
        Path bin = Files.createDirectories(folder.resolve("bin"));
        Path inPool = Files.copy(SCRIPTS.resolve("inpool"), bin.resolve("inpool"), StandardCopyOption.COPY_ATTRIBUTES);
        for (String client : CLIENTS) {
            Files.createSymbolicLink(bin.resolve("condor_" + client), inPool);
        }
        process = new ProcessBuilder(SCRIPTS.resolve("pool").toString(), root.toString())
                .redirectErrorStream(true)
                .start();
        String ready = process.inputReader().readLine();
        assertThat(ready).startsWith("ready ");
        environment = Map.of(
                "POOL_PID",
                ready.substring("ready ".length()),
                "POOL_ROOT",
                root.toString(),
                "PATH",
                bin + ":" + System.getenv("PATH"));
        startManager("head", "COLLECTOR NEGOTIATOR SCHEDD", configuration);
    }

    /** Returns once its collector answers. */
    public void startManager(String host, String daemons, String configuration) {
        start(host, daemons, configuration);
        Processes.await(
                () -> "the collector on " + host,
                () -> file("/var/" + host + DOMAIN + "/log/.collector_address").contains("<"));
    }

    public void start(String host, String daemons, String configuration) {
        run(Map.of(), configuration, "start", host, daemons);
    }

    /** Whether a condor_startd gets as far as offering a slot with this configuration. It joins no pool, and is ended again. */
    public boolean startsDaemon(String host, String configuration) {
        return runWith(configuration + "COLLECTOR_HOST =\n", "try", host).contains("started");
    }

    /** As a user on that host would connect. */
    public Connection connection(String host) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("POOL_HOST", host);
        return new Connection(Scheduler.HTCONDOR, "", "", "", variables);
    }

    /** Submits jobs that sleep. The user is alice or bob. */
    public void submit(String user, String host, int count, String... lines) {
        run(
                Map.of("POOL_USER", user, "POOL_HOST", host),
                "executable = /bin/sleep\narguments = 3000\n" + String.join("\n", lines) + "\nqueue " + count + "\n",
                "condor_submit");
    }

    /** A line for each slot that meets the constraint, with the values of these expressions. */
    public List<String> slots(String constraint, String... expressions) {
        return run(Stream.concat(Stream.of("condor_status", "-constraint", constraint, "-af"), Stream.of(expressions))
                        .toArray(String[]::new))
                .lines()
                .toList();
    }

    public void awaitSlots(int count, String constraint) {
        Processes.await(
                () -> count + " slots with " + constraint + ", among " + slots("true", "Name", "State", "Activity"),
                () -> slots(constraint, "Name").size() == count);
    }

    /** Empty if the pool has no such file yet. */
    public String file(String path) {
        return run("sh", "-c", "[ ! -e \"$0\" ] || cat \"$0\"", path);
    }

    /** Ends the daemon that has this log, without a word to the collector. */
    public void kill(String host, String log) {
        String pid = file("/var/" + host + DOMAIN + "/log/" + log).replaceFirst("(?s).*\\*\\* PID = (\\d+).*", "$1");
        run("sh", "-c", "kill -KILL \"$0\"", pid);
    }

    /** Runs a shell script that must succeed, as alice or bob on head, in that user's home. */
    public String runAs(String user, String script) {
        return run(Map.of("POOL_USER", user), script, "sh");
    }

    public String runWith(String input, String... command) {
        return run(Map.of(), input, command);
    }

    /** Runs a command that must succeed, as root on head. */
    public String run(String... command) {
        return run(Map.of(), "", command);
    }

    private String run(Map<String, String> who, String input, String... command) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(SCRIPTS.resolve("inpool").toString()), Stream.of(command))
                                .toList())
                .redirectErrorStream(true);
        builder.environment().putAll(environment);
        builder.environment().putAll(who);
        try {
            Process client = builder.start();
            try (OutputStream in = client.getOutputStream()) {
                in.write(input.getBytes(StandardCharsets.UTF_8));
            }
            String output = new String(client.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(client.onExit().join().exitValue()).as(output).isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }
}
