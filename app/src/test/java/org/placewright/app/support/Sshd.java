package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.model.format.io.SourceFile;

/** A real sshd on loopback that lets in this user alone, by a key made for it. */
public final class Sshd implements AutoCloseable {
    public static final String HOST = "head-node";
    /** The same server, under a name for which the client knows no host key. */
    public static final String STRANGER = "stranger";

    private final Path folder;
    private final Process daemon;

    public Sshd(Path folder) throws IOException {
        this(folder, "");
    }

    /** The settings are further lines of the server's configuration. */
    public Sshd(Path folder, String settings) throws IOException {
        this.folder = Files.createDirectories(folder);
        String program = Prerequisites.program("sshd");
        Stream.of("host", "user")
                .forEach(key -> Processes.output(
                        Map.of(),
                        Prerequisites.program("ssh-keygen"),
                        "-q",
                        "-t",
                        "ed25519",
                        "-N",
                        "",
                        "-f",
                        folder.resolve(key).toString()));
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.writeString(folder.resolve("known"), HOST + " " + Files.readString(folder.resolve("host.pub")));
        Files.writeString(configuration(), """
                Host %3$s
                  HostKeyAlias %3$s
                Host *
                  HostName 127.0.0.1
                  Port %2$d
                  IdentityFile %1$s/user
                  IdentitiesOnly yes
                  IdentityAgent none
                  UserKnownHostsFile %1$s/known
                  GlobalKnownHostsFile /dev/null
                """.formatted(folder, port, HOST));
        Path server = Files.writeString(folder.resolve("sshd_config"), """
                ListenAddress 127.0.0.1:%2$d
                HostKey %1$s/host
                AuthorizedKeysFile %1$s/user.pub
                PidFile none
                StrictModes no
                UsePAM no
                PasswordAuthentication no
                KbdInteractiveAuthentication no
                KexAlgorithms curve25519-sha256
                %3$s
                """.formatted(folder, port, settings));
        Path log = folder.resolve("log");
        daemon = new ProcessBuilder(program, "-D", "-e", "-f", server.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Processes.await(
                () -> SourceFile.read(log).text(),
                () -> !daemon.isAlive() || SourceFile.read(log).text().contains("listening"));
        assertThat(daemon.isAlive()).as(SourceFile.read(log).text()).isTrue();
    }

    /** The client's. */
    public Path configuration() {
        return folder.resolve("ssh_config");
    }

    /** Captures the Slurm to which it leads into a new workspace. */
    public CliWorkspace captured(Path workspace) {
        Outcome.done("capture", "--from", "slurm", "--ssh", HOST, "--ssh-config", configuration(), "-o", workspace);
        return new CliWorkspace(workspace);
    }

    /** Ends its side of every connection. The commands that they run go on, as after a fault of the network. */
    public void dropConnections() {
        daemon.descendants()
                .filter(process -> process.info().command().orElse("").contains("sshd"))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        Processes.stop(daemon);
    }
}
