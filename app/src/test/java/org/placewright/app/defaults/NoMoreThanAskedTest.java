package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Slurmctld;
import org.placewright.app.support.Terminal;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.SiteCommands;
import org.placewright.model.workspace.Location;

/** A change of the real cluster leaves other reasons, notes and features as they are. */
class NoMoreThanAskedTest {
    @TempDir
    Path folder;

    @Test
    void aDrainLeavesADrainedNodeAlone() throws Exception {
        Terminal terminal = Terminal.inCase("live-drain-overwrites-reason", folder);
        Outcome outcome = terminal.done("""
                placewright capture --from slurm -o w.db
                placewright live w.db drain 'c[1-2]' --reason firmware --from slurm --yes
                """);

        assertThat(terminal.lines("ran.log"))
                .containsExactly("local: scontrol update NodeName=c1 State=DRAIN Reason=firmware");
        assertThat(outcome.err()).contains("Left as it is: c2, drained (bad DIMM, ticket 4711)");
    }

    @Test
    void aNewTagActivatesNoOtherFeature() {
        Path nodes = Cases.copy("live-tags-activates-features", folder).resolve("nodes.txt");
        Path design = Outcome.imported(folder, nodes);
        Outcome.done("tag", design, "add", "ssd", "c1");

        assertThat(commands(Scheduler.SLURM, nodes)
                        .applyTags(Location.of(design.toString()).load())
                        .text()
                        .lines())
                .containsExactly(
                        "scontrol update NodeName=c1 AvailableFeatures=mig=off,mig=on,ssd ActiveFeatures=mig=off",
                        "scontrol update NodeName=c1 ActiveFeatures=mig=off,ssd");
    }

    @Test
    void slurmKeepsOtherReasonsAndInactiveFeatures() throws IOException {
        Outcome.done("export", "cube-16", "--to", "slurm", "-o", folder.resolve("slurm"));
        try (Slurmctld slurm = new Slurmctld(folder.resolve("slurm"))) {
            slurm.run("scontrol", "update", "NodeName=n102", "State=DRAIN", "Reason=bad DIMM");
            slurm.run("scontrol", "update", "NodeName=n201", "State=DOWN", "Reason=no power");
            slurm.run("scontrol", "update", "NodeName=n202", "State=DOWN", "Reason=Not responding");
            slurm.run(
                    "scontrol",
                    "update",
                    "NodeName=n[301-302]",
                    "AvailableFeatures=on,off,old",
                    "ActiveFeatures=off,old");
            CliWorkspace cli = new CliWorkspace(folder.resolve("w.db"));
            Outcome.done("capture", "--from", "slurm", "--slurm-conf", slurm.configuration(), "-o", cli.workspace());
            String rack = "n[101-102,201-202]";

            cli.run("live", "drain", rack, "--reason", "firmware", "--yes");
            assertThat(slurm.sinfo("%N %E"))
                    .contains("n101 firmware", "n102 bad DIMM", "n201 no power", "n202 Not responding");
            assertThat(slurm.run("scontrol", "show", "node", "n202")).contains("DOWN+DRAIN");
            assertThat(cli.run("live", "drain", rack, "--reason", "again", "--yes")
                            .err())
                    .contains("nothing to do");

            cli.run("live", "resume", rack, "--reason", "firmware", "--yes");
            assertThat(slurm.sinfo("%N %E")).contains("n101 none", "n102 bad DIMM", "n201 no power");
            assertThat(cli.attempt("live", "resume", rack, "--reason", "firmware", "--yes")
                            .exit())
                    .isEqualTo(2);

            cli.run("tag", "add", "ssd", "n301");
            cli.run("tag", "remove", "old", "n302");
            cli.run("live", "tags", "--yes");
            assertThat(slurm.sinfo("%N %f %b")).contains("n301 off,old,on,ssd off,old,ssd", "n302 off,on off");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            free         |                       | state += offline, comment = fan                     |
            free         | new PSU               | state += offline, comment = "new PSU; drained: fan" |
            down         | no power              | state += offline                                    |
            offline      | bad DIMM              |                                                     | state -= offline, comment = ""
            offline      | new PSU; drained: fan |                                                     | state -= offline, comment = "new PSU"
            down,offline | no power              |                                                     | state -= offline
            """)
    void pbsKeepsANodesComment(String state, String comment, String drain, String resume) throws IOException {
        String recorded = Files.readString(Prerequisites.data("recorded/openpbs/overlapping-queues/pbsnodes-av.txt"));
        SiteCommands commands = commands(
                Scheduler.PBS,
                Files.writeString(
                        folder.resolve("pbsnodes.txt"),
                        recorded.replace("pbsbox", "n1")
                                .replaceFirst(
                                        "state = free",
                                        "state = " + state + (comment == null ? "" : "\n     comment = " + comment))));

        assertThat(commands.drain(List.of("n1"), "fan").text())
                .isEqualTo(drain == null ? "" : "qmgr -c 'set node n1 " + drain + "'");
        if (resume == null) {
            assertThatThrownBy(() -> commands.resume(List.of("n1"), ""))
                    .hasMessageContaining("none of these nodes drained");
        } else {
            assertThat(commands.resume(List.of("n1"), "").text()).isEqualTo("qmgr -c 'set node n1 " + resume + "'");
        }
    }

    @Test
    void torqueKeepsAnotherNoteAndAQueuesProperty() {
        assertThat(commands(Scheduler.TORQUE, Prerequisites.data("torque/pbsnodes_breniac.txt"))
                        .drain(List.of("r08i08n2", "r08i08n1"), "fan")
                        .text())
                .isEqualTo("pbsnodes -o -N fan r08i08n1");

        Path site = Cases.copy("torque-tags-drop-queue-property", folder);
        assertThat(commands(Scheduler.TORQUE, site.resolve("pbsnodes-a.txt"), site.resolve("print-server.txt"))
                        .applyTags(Location.of(site.resolve("design.yaml").toString())
                                .load())
                        .text())
                .isEqualTo("qmgr -c 'set node n3 properties += ecc'");
    }

    @Test
    void htcondorKeepsADrainUnderWay() {
        SiteCommands commands =
                commands(Scheduler.HTCONDOR, Prerequisites.data("recorded/htcondor/drained/condor_status-long.txt"));
        List<String> nodes = List.of("cn01.example.org", "cn02.example.org");

        assertThat(commands.drain(nodes, "fan").text())
                .contains("cn02.example.org")
                .doesNotContain("cn01");
        assertThat(commands.resume(nodes, "").text()).isEqualTo("condor_drain -cancel cn01.example.org");
        assertThatThrownBy(() -> commands.resume(nodes, "fan")).hasMessageContaining("DIMM");
    }

    @Test
    void qdelIsNotSentToAnotherServer() throws IOException {
        String recorded = Files.readString(Prerequisites.data("recorded/openpbs/overlapping-queues/pbsnodes-av.txt"));
        SiteCommands commands = commands(
                Scheduler.PBS,
                Files.writeString(
                        folder.resolve("pbsnodes.txt"),
                        recorded.replaceFirst("state = free", "state = free\n     jobs = 7.pbsbox/0")));

        for (String id : List.of("7", "7.pbsbox")) {
            assertThat(commands.cancel(id).commands()).containsExactly(List.of("qdel", id));
        }
        for (String id : List.of("7.other", "7.pbsbox@other.example.org")) {
            assertThatThrownBy(() -> commands.cancel(id)).hasMessageContaining("another server");
        }
    }

    private static SiteCommands commands(Scheduler scheduler, Path... saved) {
        Reading reading = Reading.saved(List.of(saved));
        return Origin.of(reading.cluster()).commands(Connection.of(scheduler, "", "", ""), reading);
    }
}
