package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.app.support.Outcome.done;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;

/** A fault of an imported file is reported until it is dismissed, or the file is imported again without it. */
class RememberedFaultsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"c.yaml", "c.json", "w.db"})
    void aFaultOutlastsEditsAndOtherFilesAndGoesWithAMendedFile(String name) throws IOException {
        Path conf = Cases.copy("check-forgets-fatal", folder).resolve("dup-node.conf");
        Path cluster = folder.resolve(name);
        assertThat(done("import", conf, "-o", cluster).err()).containsOnlyOnce("n4 is defined again");
        done("tag", cluster, "add", "mine", "n1");
        done("import", Files.writeString(folder.resolve("racks.csv"), "node,rack\nn1,7\n"), "--into", cluster);
        Outcome check = Outcome.of("check", cluster);
        assertThat(check.exit()).isEqualTo(1);
        assertThat(check.out()).contains("error: dup-node.conf:5: n4 is defined again", "[refused-file]");
        done("export", cluster, "--to", "slurm", "-o", folder.resolve("out"));

        Files.writeString(conf, Files.readString(conf).replace("n[4-6]", "n[5-6]"));
        done("import", conf, "--into", cluster);
        assertThat(done("check", cluster).out()).doesNotContain("defined again");
    }

    @Test
    void aWorkspaceKnowsAMendedFileByAnotherName() throws IOException {
        Path conf = Cases.copy("check-forgets-fatal", folder).resolve("dup-node.conf");
        Path workspace = folder.resolve("w.db");
        done("import", conf, "-o", workspace);
        Path mended = Files.writeString(
                folder.resolve("mended.conf"), Files.readString(conf).replace("n[4-6]", "n[5-6]"));
        done("import", mended, "--into", workspace);
        done("check", workspace);
        done("undo", workspace);
        assertThat(Outcome.of("check", workspace).exit()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"c.yaml", "w.db"})
    void theFixDismissesItUntilTheFileIsReadAgain(String name) {
        Path conf = Cases.copy("check-forgets-fatal", folder).resolve("dup-node.conf");
        Path cluster = folder.resolve(name);
        done("import", conf, "-o", cluster);
        done("check", cluster, "--fix", "refused-file");
        done("check", cluster);
        done("import", conf, "--into", cluster);
        assertThat(Outcome.of("check", cluster).exit()).isEqualTo(1);
    }
}
