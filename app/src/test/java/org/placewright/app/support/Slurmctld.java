package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A real controller on an export, on loopback and without authentication. Every node's address is replaced by a port that
 * this object holds, so the controller talks to nothing else.
 */
public final class Slurmctld implements AutoCloseable {
    private final Path folder;
    private final FakeSlurmd slurmd;
    private final String program;
    private Process daemon;

    public Slurmctld(Path export) throws IOException {
        this(export, Duration.ofSeconds(3));
    }

    /** The patience is how long a client waits for an answer. */
    public Slurmctld(Path export, Duration patience) throws IOException {
        program = Prerequisites.program("slurmctld");
        Prerequisites.program("sinfo");
        folder = export;
        InetAddress loopback = InetAddress.getLoopbackAddress();
        slurmd = new FakeSlurmd();
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, loopback)) {
            port = free.getLocalPort();
        }
        String nodes = Files.readString(folder.resolve("nodes.conf"))
                .replaceAll("(?i) (NodeAddr|NodeHostname|BcastAddr|Port)=\\S+", "")
                .replaceAll("(?m)^NodeName=\\S+", "$0 NodeAddr=127.0.0.1");
        Files.writeString(
                folder.resolve("slurm.conf"),
                """
                ClusterName=test
                SlurmctldHost=localhost(127.0.0.1)
                SlurmctldPort=%d
                SlurmdPort=%d
                SlurmUser=%s
                StateSaveLocation=%4$s/state
                SlurmctldPidFile=%4$s/pid
                PlugStackConfig=%4$s/no-plugins
                CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
                AuthType=auth/none
                CredType=cred/none
                SlurmdTimeout=0
                MessageTimeout=%5$d
                MailProg=/bin/true
                SelectType=select/cons_tres
                TopologyPlugin=topology/tree
                TreeWidth=65533
                NodeName=DEFAULT State=IDLE
                """.formatted(port, slurmd.port(), System.getProperty("user.name"), folder, patience.toSeconds())
                        + nodes);
        start();
    }

    public Path configuration() {
        return folder.resolve("slurm.conf");
    }

    /** It saves its state, and {@link #start} finds it. */
    public void stop() {
        daemon.destroy();
        Processes.await(this::log, () -> !daemon.isAlive());
    }

    public void start() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        daemon == null ? List.of(program, "-D", "-c") : List.of(program, "-D"))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().putAll(environment());
        daemon = builder.start();
        try {
            Processes.await(this::log, () -> !daemon.isAlive() || log().contains("Running as primary controller"));
            assertThat(daemon.isAlive()).as(log()).isTrue();
        } catch (AssertionError failure) {
            close();
            throw failure;
        }
    }

    public String log() {
        try {
            return Files.readString(folder.resolve("log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<String> sinfo(String format) {
        return run("sinfo", "--all", "--noheader", "--Node", "--format", format)
                .lines()
                .toList();
    }

    public String run(String client, String... arguments) {
        return Processes.output(
                environment(),
                Stream.concat(Stream.of(Prerequisites.program(client)), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private Map<String, String> environment() {
        return Map.of("SLURM_CONF", configuration().toString());
    }

    @Override
    public void close() throws IOException {
        daemon.descendants().forEach(ProcessHandle::destroyForcibly);
        Processes.stop(daemon);
        slurmd.close();
    }
}
