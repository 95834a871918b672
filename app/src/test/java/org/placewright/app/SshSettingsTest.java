package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Sshd;
import org.placewright.app.support.Terminal;

/** Settings of ssh and of the login that are meant for a person at a terminal, through a real sshd. */
class SshSettingsTest {
    @TempDir
    Path folder;

    private Path site;

    @BeforeEach
    void copyStandIns() {
        site = Cases.copy("live-forgets-host", folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RemoteCommand tmux new -A -s main\nRequestTTY force",
                "SessionType none",
                "StdinNull yes",
                "ForkAfterAuthentication yes",
                "PermitLocalCommand yes\nLocalCommand cat",
                "IgnoreUnknown UseKeychain\nUseKeychain yes\nLogLevel DEBUG"
            })
    void aSettingForLoginsDoesNotStopAReading(String settings) throws IOException {
        try (Sshd sshd = sshd("")) {
            Files.writeString(sshd.configuration(), settings + "\n" + Files.readString(sshd.configuration()));

            assertThat(capture(sshd).err()).doesNotContain("error");
            assertThat(new CliWorkspace(folder.resolve("s.db")).state(1)).isEqualTo("running");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "printf 'Quota: 3 TB'; echo 'module: no such file' >&2; exec $SSH_ORIGINAL_COMMAND",
                "exec $SSH_ORIGINAL_COMMAND 2>&1",
                "exec tcsh -f -c \"$SSH_ORIGINAL_COMMAND\"",
                "exec zsh -f"
            })
    void aChangeGetsThroughABannerAndAnyLoginShell(String login) throws IOException {
        Stream.of("tcsh", "zsh").forEach(Prerequisites::program);
        Path banner = Files.writeString(folder.resolve("banner"), "Authorised users only\n");
        try (Sshd sshd = sshd("Banner " + banner + "\nForceCommand " + login)) {
            capture(sshd);

            Outcome drained =
                    Outcome.done("live", folder.resolve("s.db"), "drain", "c1", "--reason", "it's !1", "--yes");

            assertThat(drained.err()).endsWith("Drain c1: done.\n");
            assertThat(site.resolve("ran.log"))
                    .hasContent("local: scontrol update NodeName=c1 State=DRAIN Reason=it's !1");
        }
    }

    @Test
    void aCshInThePlaceOfShRunsNothing() throws IOException {
        Prerequisites.program("tcsh");
        Files.writeString(site.resolve("bin/scontrol"), "#!/bin/sh\ntouch " + site.resolve("ran.log"));
        try (Sshd sshd = sshd("ForceCommand exec tcsh -f")) {
            assertThat(capture(sshd).err()).contains("a login script that starts another shell");
            assertThat(site.resolve("ran.log")).doesNotExist();
        }
    }

    /** Today's ssh is handed a name that it does not know, in place of each option that an old one lacks. */
    @Test
    void anOldSshIsRunWithoutTheOptionsThatItLacks() throws Exception {
        Files.writeString(site.resolve("bin/ssh"), """
                #!/bin/bash
                for word; do
                    case $word in RemoteCommand=* | SessionType=* | StdinNull=* | ForkAfterAuthentication=*)
                        %1$s -F none -G -o "old$word" none 2>&1 | sed 's/ old/ /' >&2
                        exit 255
                    esac
                done
                exec %1$s "$@"
                """.formatted(Prerequisites.program("ssh")));
        try (Sshd sshd = sshd("")) {
            Terminal.in(site, folder)
                    .done("placewright capture --from slurm -o s.db --ssh %s --ssh-config %s"
                            .formatted(Sshd.HOST, sshd.configuration()));
        }
        assertThat(new CliWorkspace(site.resolve("s.db")).state(1)).isEqualTo("running");
    }

    private Sshd sshd(String settings) throws IOException {
        return new Sshd(
                folder.resolve("ssh"),
                "SetEnv HOME=%s PATH=%s/bin:/usr/bin:/bin\n%s".formatted(folder, site, settings));
    }

    private Outcome capture(Sshd sshd) {
        return Outcome.of(
                "capture",
                "--from",
                "slurm",
                "--ssh",
                Sshd.HOST,
                "--ssh-config",
                sshd.configuration(),
                "-o",
                folder.resolve("s.db"));
    }
}
