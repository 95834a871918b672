package org.placewright.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Terminal;

/** strace makes every lock on one file fail, as a file system without locks does. */
class NoLocksTest {
    @TempDir
    Path folder;

    @Test
    void aWorkspaceOnAFileSystemWithoutLocksSaysSo() throws Exception {
        CliWorkspace.of(folder, "cube-16");

        assertThat(failing("ENOSYS", "site.db", "describe site.db")).contains("site.db", "does not support locking");
    }

    /** SQLite takes this error for a lock that is held, and waits its minute. */
    @Tag("long")
    @Test
    void aLockServiceThatIsMissingIsNamedAsACause() throws Exception {
        CliWorkspace.of(folder, "cube-16");

        assertThat(failing("ENOLCK", "site.db", "describe site.db"))
                .contains("another program", "does not support locking");
    }

    @Test
    void soDoesAnEditOfAClusterFile() throws Exception {
        Path file =
                Files.writeString(folder.resolve("site.yaml"), "placewright: 1\nnodes:\n  - {names: n1, cores: 4}\n");
        String before = Files.readString(file);

        assertThat(failing("ENOSYS", ".site.yaml.lock", "tag site.yaml add fast n1"))
                .contains("does not support locking");
        assertThat(file).hasContent(before);
        assertThat(folder.resolve(".site.yaml.lock")).doesNotExist();
    }

    private String failing(String error, String file, String arguments) throws Exception {
        Prerequisites.permission("strace", "-o", "/dev/null", "true");
        Outcome outcome = Terminal.in(folder, folder)
                .run("strace -f -o /dev/null -P \"$PWD/%s\" -e trace=fcntl -e inject=fcntl:error=%s placewright %s"
                        .formatted(file, error, arguments));
        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(2);
        return outcome.err();
    }
}
