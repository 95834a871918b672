package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.app.support.Sshd;
import org.placewright.model.format.script.ShellWords;

/** Runs the commands of the manual's first hour against a real Slurm, through ssh. The window and the scan are left out. */
class FirstHourTest {
    private static final String PROMPT = "    placewright ";

    @Test
    void everyCommandWorksInItsOrder(@TempDir Path folder) throws IOException {
        Path export = SlurmSandbox.configured(
                folder.resolve("slurm"),
                "NodeName=n[01-04] CPUs=4 RealMemory=8000\nPartitionName=batch Nodes=ALL Default=YES\n");
        try (SlurmSandbox slurm = SlurmSandbox.start(export)) {
            slurm.run("sbatch", "-N4", "--exclusive", "-t", "60", "--wrap=true");
            String waiting = slurm.run("sbatch", "--parsable", "-N4", "-t", "60", "--wrap=true")
                    .strip();
            Path config = export.resolve("run").toRealPath();
            String before = Files.readString(config.resolve("slurm.conf"));
            List<String> commands = Files.readAllLines(Prerequisites.CHECKOUT.resolve("docs/first-hour.md")).stream()
                    .filter(line -> line.startsWith(PROMPT) && !line.contains("ibnetdiscover"))
                    .map(line -> line.substring(PROMPT.length()))
                    .filter(line -> !line.equals("site.db"))
                    .toList();
            assertThat(commands).hasSizeGreaterThan(10);
            for (String command : commands) {
                Outcome outcome = Outcome.of(ShellWords.of(command.replace(
                                "--ssh login1", "--ssh " + Sshd.HOST + " --ssh-config " + slurm.sshConfig("root")))
                        .stream()
                        .map(word -> switch (word) {
                            case "site.db", "change.patch" -> folder.resolve(word);
                            case "/etc/slurm" -> config;
                            case "4711" -> waiting;
                            default -> word;
                        })
                        .toArray());
                assertThat(outcome.exit())
                        .as("%s: %s%s", command, outcome.out(), outcome.err())
                        .isEqualTo(command.startsWith("plan") ? 1 : 0);
                if (command.startsWith("apply")) {
                    assertThat(slurm.run("sinfo", "-h", "-p", "scratch", "-o", "%N %f"))
                            .isEqualTo("n[01-02] bigdisk\n");
                }
            }
            assertThat(folder.resolve("change.patch")).content().contains("+PartitionName=scratch");
            assertThat(config.resolve("slurm.conf")).hasContent(before);
        }
    }
}
