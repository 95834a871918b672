package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Terminal;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Effect;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.SiteCommand;
import org.placewright.model.site.SiteCommands;
import org.placewright.model.workspace.Location;

/** Changes of PBS and Torque. Each command here has been run on OpenPBS 23.06 or Torque 6.1.3. */
class PbsChangesTest {
    private static final Path PBS = Path.of("src/test/recorded/openpbs/busy");
    private static final Path TORQUE = Path.of("src/test/recorded/torque/busy");

    @TempDir
    Path folder;

    private static SiteCommands commands(Scheduler scheduler, Path site, String... files) {
        Reading reading = Reading.saved(Stream.of(files).map(site::resolve).toList());
        return Origin.of(reading.cluster()).commands(Connection.of(scheduler, "", "", ""), reading);
    }

    private static SiteCommands pbs(Path site) {
        return commands(Scheduler.PBS, site, "pbsnodes-av.txt", "print-server.txt");
    }

    private static SiteCommands torque(Path site) {
        return commands(Scheduler.TORQUE, site, "pbsnodes-a.txt", "print-server.txt");
    }

    private static Cluster design(Path file) {
        return Location.of(file.toString()).load();
    }

    private Cluster design(String yaml) throws IOException {
        return design(Files.writeString(folder.resolve("design.yaml"), yaml));
    }

    @Test
    void aDrainTakesOneVnodeAndTheWholeReason() {
        SiteCommands commands = pbs(Cases.copy("pbs-drain-vnode", folder));
        String reason = "x".repeat(100);

        assertThat(commands.drain(List.of("cn1[0]"), reason).commands())
                .containsExactly(List.of("qmgr", "-c", "set node cn1[0] state += offline, comment = " + reason));
        assertThat(commands.drain(List.of("cn1"), "x").remarks())
                .singleElement()
                .asString()
                .contains("go on taking jobs: cn1\\[[0-1]\\]");
    }

    @Test
    void aReasonThatQmgrCannotTakeGoesThroughPbsnodesIfTheNodeIsAHost() {
        SiteCommands commands = pbs(PBS);

        assertThat(commands.drain(List.of("cn2"), "fan & PSU").text()).isEqualTo("pbsnodes -o -C 'fan & PSU' cn2");
        assertThatThrownBy(() -> commands.drain(List.of("cn2"), "Lüfter")).hasMessageContaining("beyond ASCII");
        assertThatThrownBy(() -> commands.drain(List.of("gpu1[0]"), "R&D")).hasMessageContaining("leave out '&'");
    }

    @Test
    void pbsnodesIsGivenTheUnusualPortOfAMom() throws IOException {
        Path nodes = Files.writeString(
                folder.resolve("pbsnodes-av.txt"),
                Files.readString(PBS.resolve("pbsnodes-av.txt")).replace("Port = 15002", "Port = 15122"));

        assertThat(commands(Scheduler.PBS, nodes.getParent(), "pbsnodes-av.txt")
                        .drain(List.of("cn2"), "R&D")
                        .text())
                .isEqualTo("pbsnodes -o -C 'R&D' cn2:15122");
    }

    @Test
    void aDrainIsDoneOnlyForTheNodesThatShowIt() throws Exception {
        Outcome outcome = Terminal.inCase("pbs-drain-vnode", folder).run("""
                placewright capture --from pbs -o p.db
                cat >>bin/qmgr <<'END'
                case $2 in 'set node'*) sed -i '/^cn1.0/,/^$/s/state = free/state = offline/' pbsnodes-av.txt ;; esac
                END
                placewright live p.db drain 'cores>0' --reason x --yes
                """);

        assertThat(outcome.exit()).isNotZero();
        assertThat(outcome.err()).contains("failed in part", "Drained: cn1\\[0\\]; not drained: cn1\\[1\\]");
    }

    @Test
    void aDrainThatTorqueRefusesHasFailed() throws Exception {
        Outcome outcome =
                Terminal.inCase("torque-refused-drain-is-done", folder).run("""
                placewright capture --from torque -o t.db
                placewright live t.db drain n1 --from torque --reason fan --yes
                """);

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("failed, and nothing was changed", "Unauthorized Request");
    }

    @Test
    void tagsGetTheExportsNamesAndNoResourceIsCreatedTwice() throws IOException {
        Path site = Cases.copy("pbs-tags", folder);
        SiteCommand renamed = pbs(site).applyTags(design(site.resolve("names.yaml")));

        assertThat(pbs(site).applyTags(design(site.resolve("defined.yaml"))).text())
                .isEqualTo("qmgr -c 'set node n1 resources_available.ib = True'");
        assertThat(pbs(site)
                        .applyTags(design("nodes: [{names: 'n[1-2]'}]\ntags: {IB: n1}"))
                        .text())
                .isEqualTo("qmgr -c 'set node n1 resources_available.ib = True'");
        assertThat(renamed.text().lines())
                .containsExactly(
                        "qmgr -c 'create resource cuda12_1 type=boolean,flag=h'",
                        "qmgr -c 'create resource r_10g type=boolean,flag=h'",
                        "qmgr -c 'set node n1 resources_available.cuda12_1 = True'",
                        "qmgr -c 'set node n2 resources_available.r_10g = True'");
        assertThat(renamed.remarks()).contains("The tag '10g' is written as r_10g");
    }

    @Test
    void aTagNeverOverwritesAResourceOfAnotherType() throws IOException {
        Cluster design = design("nodes: [{names: 'cn[1-5]'}]\ntags: {ansys: cn1}");

        assertThatThrownBy(() -> pbs(PBS).applyTags(design)).hasMessageContaining("ansys is not a boolean");
    }

    @Test
    void torqueLosesANodesLastPropertyButNoneThatAQueueNeeds() throws IOException {
        Path site = Cases.copy("torque-unset-node", folder);
        SiteCommand untagged = torque(TORQUE).applyTags(design("nodes: [{names: 't[1-4]'}]"));

        assertThat(torque(site).applyTags(design(site.resolve("design.yaml"))).text())
                .isEqualTo("qmgr -c 'set node n1 properties -= old'");
        assertThat(untagged.text()).contains("-= ecc").doesNotContain("bigmem");
        assertThat(untagged.remarks())
                .contains("The tag bigmem stays on the nodes that would leave queue long without it");
        assertThat(torque(TORQUE)
                        .applyTags(design("nodes: [{names: 't[1-4]'}]\nqueues: {long: {nodes: t3}}"))
                        .text())
                .contains("t2 properties -= bigmem");
    }

    @Test
    void torqueGetsANewPropertyFirstAndTheLossOfTheLastIsAnnounced() throws IOException {
        Path site = Cases.copy("torque-unset-node", folder);
        SiteCommand swap = torque(site).applyTags(design("nodes: [{names: n1}]\ntags: {new: n1}"));

        assertThat(swap.text().lines())
                .containsExactly("qmgr -c 'set node n1 properties += new'", "qmgr -c 'set node n1 properties -= old'");
        assertThat(swap.remarks()).isEmpty();
        assertThat(torque(site).applyTags(design(site.resolve("design.yaml"))).remarks())
                .singleElement()
                .asString()
                .startsWith("Restart pbs_server")
                .endsWith(": n1");
    }

    @Test
    void aTorqueNodeKeepsThePropertyOfItsQueue() throws IOException {
        Path site = Cases.copy("torque-tags-drop-queue-property", folder);

        assertThat(torque(site).applyTags(design(site.resolve("design.yaml"))).text())
                .isEqualTo("qmgr -c 'set node n3 properties += ecc'");
        Path nodes = site.resolve("pbsnodes-a.txt");
        Files.writeString(nodes, Files.readString(nodes).replace("queue_long", "queue_long,old"));
        SiteCommand untagged = torque(site).applyTags(design("nodes: [{names: n3}]"));
        assertThat(untagged.text()).isEqualTo("qmgr -c 'set node n3 properties -= old'");
        assertThat(untagged.remarks()).isEmpty();
    }

    @Test
    void torqueIsGivenEachJobOfARange() {
        assertThat(commands(Scheduler.TORQUE, TORQUE, "pbsnodes-a.txt", "qstat-ft.txt")
                        .cancel("5[2-3]")
                        .text())
                .isEqualTo("qdel '5[2].tq' '5[3].tq'");
    }

    @ParameterizedTest
    @CsvSource({"32[],32[3] 32[5] 32[7] 32[9] 32[11]", "32[5].head,32[5]", "32[3-9:4],32[3] 32[7]", "26,26"})
    void aCancelIsReadBackForEachJobThatItsIdNames(String id, String jobs) {
        Effect effect = commands(Scheduler.PBS, PBS, "pbsnodes-av.txt", "qstat-ft.txt")
                .cancel(id)
                .effect();

        assertThat(effect)
                .isEqualTo(new Effect.Cancelled(
                        id, Stream.of(jobs.split(" ")).map(job -> job + ".head").toList()));
    }

    /** The stand-ins print recordings. To a plain user, qstat prints nothing of another's job, and succeeds. */
    @Test
    void aCancelIsDoneOnceTheJobIsEndingButNotBecauseItIsHidden() throws Exception {
        Outcome outcome = Terminal.in(folder, folder)
                .run("""
        cp '%s'/* . && cp qstat-ft.txt listed && mkdir bin
        program() { printf '#!/bin/sh\\n%%s\\n' "$2" >bin/$1; chmod +x bin/$1; }
        program pbsnodes 'cat pbsnodes-av.txt'
        program qstat 'cat listed'
        program qdel 'cp qstat-ft-deleted.txt listed'
        placewright import pbsnodes-av.txt -o p.db
        placewright live p.db cancel 11 --from pbs --yes
        program qstat true
        program qdel 'echo "qdel: Unauthorized Request  11.head" >&2; exit 159'
        placewright live p.db cancel 11 --from pbs --yes
        """.formatted(PBS.resolveSibling("cancel").toAbsolutePath()));

        assertThat(outcome.out() + outcome.err())
                .containsOnlyOnce("Cancel job 11: done")
                .contains("failed, and nothing was changed. Still there: 11.head");
    }

    @Test
    void theAnswersAreThoseOfTheSchedulerThatWasNamed() throws Exception {
        Terminal terminal = Terminal.inCase("torque-taken-for-pbs", folder);

        Outcome outcome = terminal.run("""
                sed -i '/^set server/d' print-server.txt
                placewright capture --from torque -o t.yaml
                sed -i 's/!= -a ]/!= -av ]/' bin/pbsnodes
                placewright capture --from pbs -o p.yaml
                """);

        assertThat(String.join("\n", terminal.lines("t.yaml")))
                .contains("torque:")
                .doesNotContain("pbs:");
        assertThat(outcome.err())
                .contains("this server is Torque, not PBS; use --from torque")
                .doesNotContain("the PBS files");
    }

    @Test
    void torquesSavedDumpIsTorquesToo() throws IOException {
        Path site = Cases.copy("torque-taken-for-pbs", folder);

        assertThat(Outcome.imported(folder, site.resolve("print-server.txt")))
                .content()
                .contains("torque:")
                .doesNotContain("pbs:");
    }

    @Test
    void theChangesHaveTheDrainOfANodeThatWasDown() {
        CliWorkspace cli = new CliWorkspace(folder.resolve("p.db"));
        Outcome.done(
                "import",
                Cases.copy("pbs-changes-down-node", folder).resolve("pbsnodes-av.txt"),
                "-o",
                cli.workspace());
        cli.run("node", "set", "n1", "--state", "drained", "--reason", "keep out");
        cli.run("export", "--to", "pbs", "--changes", "-o", folder.resolve("out"));

        assertThat(folder.resolve("out/changes.qmgr")).content().contains("\nset node n1 state = offline\n");
    }

    @Test
    void theResourcesLineHasTheServersLicence() {
        Path site = Cases.copy("pbs-resources-line", folder);
        CliWorkspace cli = new CliWorkspace(folder.resolve("p.db"));
        Outcome.done(
                "import", site.resolve("pbsnodes-av.txt"), site.resolve("print-server.txt"), "-o", cli.workspace());
        cli.run("export", "--to", "pbs", "--changes", "-o", folder.resolve("out"));

        assertThat(folder.resolve("out/sched_config.resources")).content().contains("eoe, ansys\"", "Add whichever");
    }
}
