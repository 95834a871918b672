package org.placewright.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Outcome;

class DamageTest {
    private static final int PAGE = 4096;

    @TempDir
    Path folder;

    @Test
    void aDamagedWorkspaceIsRefusedByNameOrGivesTheSameClusterAndIsNeverWrittenTo() throws IOException {
        Path sound = ReleasedFormatsTest.FORMATS.resolve("2/jobs.db");
        byte[] bytes = Files.readAllBytes(sound);
        Path damaged = Files.write(folder.resolve("site.db"), bytes);
        String description = Outcome.done("describe", damaged, "--json").out();
        Random random = new Random(Long.getLong("placewright.seed", 1));
        int refused = 0;
        for (int trial = 0; trial < 120; trial++) {
            byte[] written = damage(bytes, trial % 3, random);
            Files.write(damaged, written);
            for (List<Object> command : List.of(
                    List.<Object>of("describe", damaged, "--json"),
                    List.<Object>of("jobs", damaged, "--all"),
                    List.<Object>of("history", damaged))) {
                Outcome outcome = Outcome.of(command.toArray());
                if (outcome.exit() != 0) {
                    refused++;
                    assertThat(outcome.exit()).isEqualTo(2);
                    assertThat(outcome.err())
                            .as("trial " + trial)
                            .startsWith("error: " + damaged + ": ")
                            .containsPattern("damaged|not a Placewright workspace|newer");
                } else if (command.contains("describe")) {
                    assertThat(outcome.out()).as("trial " + trial).isEqualTo(description);
                }
            }
            assertThat(damaged).hasBinaryContent(written);
        }
        assertThat(refused).isGreaterThan(120);
    }

    /** Cut short, with a page lost, or with stray bytes. */
    private static byte[] damage(byte[] sound, int kind, Random random) {
        byte[] bytes = Arrays.copyOf(sound, kind == 0 ? random.nextInt(sound.length) : sound.length);
        if (kind == 1) {
            int page = PAGE * random.nextInt(bytes.length / PAGE);
            Arrays.fill(bytes, page, page + PAGE, (byte) 0);
        }
        for (int stray = 0; kind == 2 && stray < 40; stray++) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return bytes;
    }

    @Test
    void aNewerClusterFileIsRefusedUntouchedThoughItHasUnknownKeys() throws IOException {
        String text = "placewright: 99\nracks: []\nnodes: n[1-4]\n";
        Path file = Files.writeString(folder.resolve("site.yaml"), text);
        Outcome outcome = Outcome.of("tag", file, "add", "a", "n1");
        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains(file + ":1", "newer Placewright");
        assertThat(file).hasContent(text);
    }
}
