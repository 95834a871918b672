package org.placewright.app.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.workspace.Location;

class NodeTypesTest {
    private static final String SITE = """
            placewright: 2
            nodeTypes:
              # The 2025 purchase.
              compute: {sockets: 2, coresPerSocket: 32, installedMemory: 256GB}
              gpu:
                sockets: 2
                coresPerSocket: 16
                threadsPerCore: 2
                installedMemory: 512GB
                reservedMemory: 8GB
                gpus: a100:4
                weight: 50
            nodes:
              - {names: 'c[1-4]', type: compute}
              - {names: c5, type: compute, memory: 120GB} # lost a bank
              - {names: 'g[1-2]', type: gpu}
            queues:
              p: {rule: '*', default: true}
            """;

    @TempDir
    Path folder;

    private Path site;

    @BeforeEach
    void write() throws IOException {
        site = Files.writeString(folder.resolve("site.yaml"), SITE);
    }

    private static Outcome run(String command, Path cluster, String words) {
        return Outcome.of(Stream.concat(Stream.of(command, cluster), Stream.of(words.split(" ", -1)))
                .toArray());
    }

    private static String edit(String command, Path cluster, String words) {
        Outcome outcome = run(command, cluster, words);
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        return outcome.out();
    }

    private String exported(Path cluster) throws IOException {
        Outcome.done("export", cluster, "--to", "slurm", "-o", folder.resolve("out"));
        return Files.readString(folder.resolve("out/nodes.conf"));
    }

    @Test
    void slurmHasTheSocketsThreadsMemoryAndGpusThatWereDrawn() throws IOException {
        exported(site);
        try (SlurmSandbox slurm = SlurmSandbox.start(folder.resolve("out"))) {
            assertThat(slurm.run("scontrol", "show", "node", "c1"))
                    .contains(
                            "Sockets=2 ", "CoresPerSocket=32", "ThreadsPerCore=1 ", "CPUTot=64 ", "RealMemory=251136 ");
            assertThat(slurm.run("scontrol", "show", "node", "g1"))
                    .contains("CoresPerSocket=16", "ThreadsPerCore=2 ", "RealMemory=502784 ", "MemSpecLimit=8192")
                    .contains("Weight=50 ", "Gres=gpu:a100:4");
            for (long memory : new long[] {502_784 - 8192, 502_784 - 8191}) {
                String request = "-w g1 --mem=" + memory;
                assertThat(Outcome.of("explain", site, "--sbatch", request, "--json")
                                .json()
                                .get("verdict")
                                .asText())
                        .isEqualTo(
                                slurm.attemptAs("root", "sbatch", "-w", "g1", "--mem=" + memory, "--wrap", "true")
                                                        .exit()
                                                == 0
                                        ? "now"
                                        : "never");
            }
        }
    }

    @Test
    void aChangeOfATypeIsOneLineAndReachesTheNodesThatDidNotDifferFromIt() throws IOException {
        edit("node-type", site, "set compute --installed-memory 384GB --cores-per-socket 48");

        assertThat(site).hasContent(SITE.replace("32, installedMemory: 256GB", "48, installedMemory: 384GB"));
        assertThat(exported(site))
                .contains("NodeName=c[1-4] CPUs=96 RealMemory=376832 ", "NodeName=c5 CPUs=96 RealMemory=122880 ");
    }

    @Test
    void aFigureThatOnlyRepeatsTheTypesFollowsIt() throws IOException {
        Files.writeString(site, SITE.replace("type: compute}", "type: compute, cores: 64}"));
        edit("node-type", site, "set compute --cores-per-socket 48");

        assertThat(site).hasContent(SITE.replace("coresPerSocket: 32", "coresPerSocket: 48"));
    }

    @Test
    void aRenameKeepsTheCommentsAndADeletionTheHardware() throws IOException {
        String before = exported(site);
        edit("node-type", site, "rename compute milan");
        assertThat(site).hasContent(SITE.replace("compute", "milan"));

        edit("node-type", site, "delete gpu");
        assertThat(exported(site)).isEqualTo(before);
    }

    @Test
    void theTypesOfAnImportedSiteAreFoundAndDeclaringOneChangesNoExport() throws IOException {
        Path imported = folder.resolve("imported.yaml");
        Outcome.done("import", Files.writeString(folder.resolve("slurm.conf"), """
                NodeName=a[1-2] CPUs=16 Boards=1 SocketsPerBoard=2 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=64000 CoreSpecCount=1
                NodeName=a3 CPUs=16 Boards=1 SocketsPerBoard=2 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=64100 CoreSpecCount=1
                NodeName=b1 CPUs=8 RealMemory=32000 Gres=gpu:t4:1 weight=5
                """), "-o", imported);
        String before = exported(imported);
        assertThat(edit("node-type", imported, "list").lines().skip(1))
                .satisfiesExactly(
                        line -> assertThat(line).contains("8c-31g-1t4", "weight 5", "b1"),
                        line -> assertThat(line)
                                .contains("32c-63g", "2 sockets of 8 cores with 2 threads each", "a[1-3]"));

        edit("node-type", imported, "rename 32c-63g old");
        edit("node-type", imported, "rename 8c-31g-1t4 viz");
        assertThat(exported(imported)).isEqualTo(before);

        edit("node-type", imported, "set old --cores-per-socket 10");
        assertThat(exported(imported)).contains("NodeName=a[1-2] CPUs=20 ", "CoreSpecCount=1");
        assertThat(edit("nodes", imported, "--where cores=19")).contains("a[1-3]");
    }

    @Test
    void aFileAndAWorkspaceAgreeAfterRandomEditsAndTheCommentsStay() {
        Path workspace = folder.resolve("site.db");
        Outcome.done("import", site, "-o", workspace);
        String[] edits = {
            "node-type set compute --sockets #",
            "node-type set gpu --threads-per-core #",
            "node-type set gpu --gpus #",
            "node-type set compute --reserved-memory #GB",
            "node-type set gpu --reserved-memory 0",
            "node-type set gpu --weight #",
            "node-type set compute --cores 1#",
            "node set c# --cores 1#",
            "node set c# --type gpu",
            "node set g1 --gpus 0",
            "node set c# --memory 0",
            "node set c# --setting slurm:Sockets=",
            "node set g2 --setting slurm:weight=#"
        };
        Random random = new Random(1);
        for (int step = 0; step < 60; step++) {
            String[] words = edits[random.nextInt(edits.length)]
                    .replace("#", "" + (1 + random.nextInt(4)))
                    .split(" ", 2);
            assertThat(run(words[0], site, words[1]).exit())
                    .isEqualTo(run(words[0], workspace, words[1]).exit());
            assertThat(Location.of(site.toString()).load().nodes())
                    .as("step " + step + ": " + words[1])
                    .isEqualTo(Location.of(workspace.toString()).load().nodes());
        }
        assertThat(site).content().contains("# The 2025 purchase.", "# lost a bank");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            machine-descriptions/slurmd-C.txt; 1 socket of 2 cores, 23.5 GB (22 GB for jobs)
            machine-descriptions/lscpu.txt;    1 socket of 2 cores
            pbs-limits-ignored/pbsnodes.txt;   32 cores, 128 GB (122.3 GB for jobs)
            """)
    void aTypeIsMadeOfWhatAMachineSaysOfItself(String file, String hardware) {
        edit("node-type", site, "add new --from src/test/cases/" + file);

        assertThat(edit("node-type", site, "list")).contains("new      " + hardware);
    }

    @Test
    void aProbableSlipIsQuestionedAndWhatCannotBeIsRefused() {
        assertThat(run("node-type", site, "set compute --installed-memory 512").err())
                .contains("512 MB is very little for 64 cores; did you mean 512GB?");
        assertThat(Outcome.of("check", site).out()).contains("[doubtful-node-type]");
        assertThat(run("node-type", site, "set gpu --memory 600GB").err())
                .contains("more than the 512 GB that are installed");
        assertThat(run("node", site, "add c9 --type computer").err()).contains("did you mean 'compute'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            node;    set c[1-2]; slurm:NodeAddr={node}-ib; slurm;    NodeAddr=c1-ib,c2-ib
            queue;   set p;      slurm:GraceTime=30;       slurm;    GraceTime=30
            queue;   set p;      pbs:kill_delay=30;        pbs;      kill_delay = 30
            cluster; set;        torque:keep_completed=60; torque;   keep_completed = 60
            cluster; set;        slurm:KillWait=60;        slurm;    KillWait=60
            cluster; set;        slurm:DefMemPerCPU=900;   slurm;    DefMemPerCPU=900
            cluster; set;        slurm:PriorityWeightAge=7; slurm;   PriorityWeightAge=7
            cluster; set;        htcondor:UPDATE_INTERVAL=60; htcondor; UPDATE_INTERVAL = 60
            node;    set c1;     htcondor:EXECUTE=/s/{node}; htcondor; EXECUTE = /s/c1
            node;    set c1;     pbs:Priority=5;           pbs;      Priority = 5
            """)
    void aSchedulersOwnSettingReachesItsExport(
            String command, String action, String setting, String target, String line) {
        edit(command, site, action + " --setting " + setting);

        assertThat(Outcome.done("export", site, "--to", target, "-o", folder.resolve("out"), "--dry-run")
                        .out())
                .contains(line);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            node;    set c1; slurm:NodeAdr=x;                     NodeAdr
            node;    set c1; slurm:RealMemory=5;                  RealMemory
            node;    set c1; slurm:TmpDisk=lots;                  TmpDisk
            node;    set c1; pbs:resources_available.ncpus=3;     ncpus
            queue;   set p;  slurm:MaxTime=5;                     MaxTime
            queue;   set p;  pbs:kil_delay=30;                    kil_delay
            queue;   set p;  pbs:resources_max.walltime=1:00:00;  walltime
            cluster; set;    slurm:MinJobAg=600;                  MinJobAg
            cluster; set;    slurm:KillWait=soon;                 soon
            cluster; set;    slurm:NodeName=x;                    NodeName
            node;    set c1; htcondor:num_cpus=3;                 num_cpus
            queue;   set p;  htcondor:X=3;                        queues
            cluster; set;    lsf:X=1;                             lsf
            """)
    void oneThatItWouldRefuseOrThatIsOursIsRefused(String command, String action, String setting, String named) {
        Outcome outcome = run(command, site, action + " --setting " + setting);

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains(named);
        assertThat(site).hasContent(SITE);
    }
}
