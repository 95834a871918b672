package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.site.Reading;
import org.placewright.model.workspace.Imports;

/** The files of terminal-sessions were saved by script, in a window of 80 columns, from Slurm 24.11. */
class SavedOutputTest {
    private static final String BANNER = """
Last login: Mon Dec 28 08:03:20 2026 from 192.0.2.7
******************************************
*  Welcome to Example, a node of the grid *
******************************************
| Name | Quota | Used |
| home | 50 GB | 12%  |

2026-12-01: maintenance from 08:00, see https://example.org/?page=news

""";

    /** Ways to save the output of a command. */
    private static final Map<String, BinaryOperator<String>> SAVED = Map.of(
            "red hat", (command, text) -> BANNER + "[root@head ~]# " + command + "\n" + text + "[root@head ~]# ",
            "suse",
                    (command, text) -> "head:~ # ls\nnodes\nhead:~ # " + command + "\n" + text
                            + "head:~ # date\nMon Dec 28\nhead:~ # exit\nlogout\n",
            "own prompt", (command, text) -> "(base) head 17> " + command + "\n" + text + "(base) head 18> \n",
            "root", (command, text) -> "# " + command + "\n" + text + "# \n",
            "ssh", (command, text) -> (BANNER + text + "Connection to head closed.\n").replace("\n", "\r\n"),
            "web page", (command, text) -> "```\n$ " + command + "\n" + text.replaceAll("(?m)^[ \\t]+", "") + "```\n",
            "mail",
                    (command, text) -> "Ann wrote:\n"
                            + ("$ " + command + "\n" + text)
                                    .replace("\t", "        ")
                                    .replaceAll("(?m)^", "> ") + "\n-- \nBob, of the help desk\n");

    @TempDir
    Path folder;

    private static Cluster design(Import read) {
        return read.cluster().withSettings(read.cluster().settings().withName("site"));
    }

    private static Import imported(Path... files) {
        return Imports.of(Stream.of(files).map(Path::toString).toList()).read();
    }

    private Path saved(String text) throws IOException {
        return Files.writeString(folder.resolve("session.txt"), text);
    }

    private static String text(String recording) {
        return SourceFile.read(Prerequisites.data(recording)).text();
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct", "more", "less", "less-o"})
    void aRecordingOfOneCommandReadsLikeItsOutput(String name) {
        Path files = Cases.copy("terminal-sessions", folder);
        Import read = imported(files.resolve(name + ".txt"));

        assertThat(design(read)).isEqualTo(design(imported(files.resolve("nodes.txt"))));
        assertThat(read.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash", "zsh"})
    void aSessionOfSeveralCommandsReadsLikeTheirFiles(String shell) {
        Path files = Cases.copy("terminal-sessions", folder);
        Path session = files.resolve(shell + ".txt");
        Import read = imported(session);

        assertThat(design(read))
                .isEqualTo(design(imported(
                        files.resolve("nodes.txt"), files.resolve("partitions.txt"), files.resolve("topology.txt"))));
        assertThat(read.warnings()).singleElement().asString().contains("left out the output of 'squeue'");
        assertThat(Reading.saved(List.of(session)).jobs()).map(Job::externalId).containsExactlyInAnyOrder("5", "6");
    }

    @Test
    void whatIsLeftOutIsNamedWithItsLines() {
        Path session = Cases.copy("terminal-sessions", folder).resolve("bash.txt");

        assertThat(imported(session).notes())
                .contains(
                        session
                                + ":2-8: left out text that is no program's output: 'Welcome to Debian GNU/Linux 13 (trixie)'",
                        session + ":76: left out the output of 'ls', which is not a format that is read here");
    }

    @ParameterizedTest
    @CsvSource({"less-quit, the pager was left before the end", "less-back, a pager went back here"})
    void outputThatAPagerDidNotShowWholeAndInOrderIsRefused(String name, String cause) {
        Path session = Cases.copy("terminal-sessions", folder).resolve(name + ".txt");

        assertThatThrownBy(() -> imported(session)).hasMessageContaining(cause);
    }

    @Test
    void anErrorNamesTheLineOfTheFile() throws IOException {
        Path session = Cases.copy("terminal-sessions", folder).resolve("bash.txt");
        String text = Files.readString(session).replace("Nodes=c[03-04]", "Nodes=c[03-04");
        long line = text.substring(0, text.indexOf("SwitchName=leaf2"))
                        .chars()
                        .filter(c -> c == '\n')
                        .count()
                + 1;

        assertThatThrownBy(() -> imported(saved(text))).hasMessageContaining("session.txt:" + line + ": ");
    }

    @Test
    void ofACommandThatWasRunTwiceTheLaterOutputCounts() throws IOException {
        String nodes = Files.readString(Cases.copy("terminal-sessions", folder).resolve("nodes.txt"));
        Import read = imported(saved("$ scontrol show nodes\n" + nodes + "$ scontrol show nodes\n"
                + nodes.replace("Features=ib", "Features=opa")));

        assertThat(read.cluster().tagSpellings()).containsExactly("opa");
        assertThat(read.notes()).anyMatch(note -> note.contains("was run again"));
    }

    @Test
    void aConfigurationMayQuoteCommandsAndSeveralMayBeShown() throws IOException {
        Import read = imported(saved("""
[root@head ~]# cat slurm.conf
NodeName=DEFAULT CPUs=8
# scontrol reconfigure
NodeName=n[1-2]
[root@head ~]# cat topology.conf
SwitchName=s1 Nodes=n[1-2][root@head ~]# cat racks.csv
name,rack
n1,r1
n2,r2
[root@head ~]#
"""));

        assertThat(read.cluster().nodes().names(read.cluster().select("cores=8 & switch:s1 & rack=r2")))
                .containsExactly("n2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
scontrol show nodes        | recorded/slurm/24.11/scontrol-nodes.txt
scontrol show partitions   | recorded/slurm/26.05/scontrol-partitions.txt
scontrol show topology     | recorded/slurm/24.11/scontrol-topology.txt
scontrol -o show nodes     | slurm/commands/exporter-26.05-scontrol-node.txt
scontrol --json show nodes | recorded/slurm/26.05/scontrol-nodes.json
pbsnodes -av               | recorded/openpbs/nested-sets/pbsnodes-av-busy.txt
pbsnodes -av -F json       | recorded/openpbs/nested-sets/pbsnodes-av-busy.json
qmgr -c 'print server'     | recorded/openpbs/nested-sets/qmgr-print.txt
pbsnodes -a                | torque/pbsnodes_message.txt
pbsnodes -x                | torque/pbsnodes_x_goove.xml
condor_status -long        | recorded/htcondor/gpus/condor_status-long.txt
condor_status -json        | recorded/htcondor/gpus/condor_status.json
ibnetdiscover              | recorded/opensm/cube4-dor/ibnetdiscover.txt
iblinkinfo                 | recorded/opensm/cube4-dor/iblinkinfo.txt
opareport -o links         | recorded/omnipath/opareport-links.txt
opaextractsellinks         | recorded/omnipath/opaextractsellinks.txt
""")
    void outputReadsTheSameHoweverItWasSaved(String command, String recording) throws IOException {
        String text = text(recording).stripTrailing() + "\n";
        Import clean = imported(saved(text));

        for (Map.Entry<String, BinaryOperator<String>> way : SAVED.entrySet()) {
            Import read = imported(saved(way.getValue().apply(command, text)));
            assertThat(design(read)).as(way.getKey()).isEqualTo(design(clean));
            assertThat(read.warnings()).as(way.getKey()).hasSameSizeAs(clean.warnings());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
squeue         | recorded/slurm/24.11/squeue-as-captured.txt
squeue --json  | recorded/slurm/26.05/squeue.json
qstat -f       | recorded/openpbs/nested-sets/qstat-f.txt
condor_q -long | recorded/htcondor/gpus/condor_q-long.txt
""")
    void jobsReadTheSameHoweverTheyWereSaved(String command, String recording) throws IOException {
        String text = text(recording);
        List<Job> clean = Reading.saved(List.of(saved(text))).jobs();

        assertThat(clean).isNotEmpty();
        for (Map.Entry<String, BinaryOperator<String>> way : SAVED.entrySet()) {
            assertThat(Reading.saved(List.of(saved(way.getValue().apply(command, text))))
                            .jobs())
                    .as(way.getKey())
                    .isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "slurm/24.11/scontrol-nodes.txt slurm/24.11/squeue-as-captured.txt slurm/24.11/scontrol-partitions.txt slurm/24.11/scontrol-topology.txt",
                "slurm/26.05/scontrol-nodes.json slurm/26.05/scontrol-partitions.json slurm/26.05/squeue.json",
                "openpbs/nested-sets/qmgr-print.txt openpbs/nested-sets/pbsnodes-av-busy.txt openpbs/nested-sets/qstat-f.txt",
                "htcondor/gpus/condor_status-long.txt htcondor/gpus/condor_q-long.txt",
                "opensm/cube4-dor/ibnetdiscover.txt opensm/cube4-dor/dump_fts.txt opensm/cube4-dor/iblinkinfo.txt"
            })
    void outputsThatFollowEachOtherWithoutAPromptAreToldApart(String recordings) throws IOException {
        List<String> names = Stream.of(recordings.split(" ", -1))
                .map(name -> "recorded/" + name)
                .toList();
        Reading apart = Reading.saved(names.stream()
                .filter(name -> !name.contains("dump_fts"))
                .map(Prerequisites::data)
                .toList());
        Reading together = Reading.saved(
                List.of(saved(names.stream().map(SavedOutputTest::text).collect(Collectors.joining()))));

        assertThat(design(together.imported())).isEqualTo(design(apart.imported()));
        assertThat(together.jobs()).isEqualTo(apart.jobs());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "recorded/slurm/24.11/scontrol-nodes.txt",
                "slurm/commands/osc-owens-scontrol-partition.txt",
                "torque/pbsnodes_breniac.txt"
            })
    void linesThatAWindowWrappedAreJoined(String recording) throws IOException {
        String text = text(recording);

        assertThat(design(imported(saved(text.replaceAll("(.{80})(?=.)", "$1\n")))))
                .isEqualTo(design(imported(saved(text))));
    }
}
