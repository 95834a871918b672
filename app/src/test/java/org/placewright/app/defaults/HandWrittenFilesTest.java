package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;

class HandWrittenFilesTest {
    @TempDir
    Path folder;

    @Test
    void anEditAddsItsOwnLinesAndNothingElse() throws IOException {
        Path file = Cases.copy("comments-dropped", folder).resolve("c.yaml");
        String original = Files.readString(file);
        assertThat(Outcome.done("tag", file, "add", "ssd", "c1").err()).isEmpty();
        assertThat(Files.readString(file)).isEqualTo(original.replace("queues:", "tags:\n  ssd: c1\nqueues:"));
        assertThat(file.resolveSibling("c.yaml.bak")).doesNotExist();
        Outcome.done("tag", file, "delete", "ssd");
        assertThat(Files.readString(file)).isEqualTo(original);
    }

    @Test
    void anEditKeepsWindowsLineEndsAndAMissingLastOne() throws IOException {
        String original = "\uFEFFnodes:\r\n- names: c[1-4]\u00A0 # café\r\n  cores: 8";
        Path file = Files.writeString(folder.resolve("c.yaml"), original);
        Outcome.done("tag", file, "add", "ssd", "c1");
        assertThat(Files.readString(file)).isEqualTo(original + "\r\ntags:\r\n  ssd: c1");
    }

    @Test
    void aRuleThatBeginsWithNotMustBeQuoted() throws IOException {
        Path file = Cases.copy("yaml-rule-loses-not", folder).resolve("c.yaml");
        Outcome refused = Outcome.of("nodes", file, "--where", "queue:batch");
        assertThat(refused.exit()).isNotZero();
        assertThat(refused.err()).contains("c.yaml:6: put a value that begins with ! in quotes");
        Files.writeString(file, Files.readString(file).replace("! login", "'! login'"));
        assertThat(Outcome.done("nodes", file, "--where", "queue:batch").out()).isEqualToIgnoringNewLines("c[1-4]");
    }
}
