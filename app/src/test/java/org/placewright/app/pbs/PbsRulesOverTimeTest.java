package org.placewright.app.pbs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
import org.placewright.model.text.Words;

/** What a site's settings do to several jobs, to edits and to later imports. Every command opens the workspace anew. */
class PbsRulesOverTimeTest {
    private static final String SERVER = """
            create resource scratch type=size,flag=nh
            create resource lic type=long,flag=q
            create resource fast type=boolean,flag=h
            create queue work queue_type=e,enabled=t,started=t
            create queue extra queue_type=e,enabled=t,started=t
            create node n1 resources_available.ncpus=4,resources_available.scratch=100gb
            create node n2 resources_available.ncpus=8,resources_available.fast=True
            set server default_queue = work
            set server scheduler_iteration = 600
            """;
    private static final String RESOURCES = "resources: \"ncpus, mem, host, vnode, scratch, lic\"\n";

    @TempDir
    Path folder;

    /** The lines of each file are parted by a slash. */
    private CliWorkspace site(String statements, String config) throws IOException {
        Outcome.done(
                "import",
                write("qmgr", SERVER + statements),
                write("sched_config", RESOURCES + config),
                "-o",
                folder.resolve("site.db"));
        return new CliWorkspace(folder.resolve("site.db"));
    }

    private Path write(String name, String lines) throws IOException {
        return Files.writeString(folder.resolve(name), lines.replace(" / ", "\n") + "\n");
    }

    private static void submit(CliWorkspace site, String... options) {
        Stream.of(options).forEach(one -> site.submit("--qsub=" + one));
    }

    private static List<String> states(CliWorkspace site) {
        return site.run("jobs", "--all", "--json").json().findValuesAsText("state");
    }

    private static List<String> caveats(CliWorkspace site, String options) {
        return site.explain("--qsub=" + options).get("caveats").findValuesAsText("setting");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            strict_ordering: false | set server backfill_depth = 1     | now n1 | now n1 | now n1
            strict_ordering: true  | set server backfill_depth = 1     | now n1 | later  | now n1
            strict_ordering: true  | set server backfill_depth = 0     | later  | later  | later
            strict_ordering: true  | set queue work backfill_depth = 0 | later  | later  | now n1
            """)
    void aJobThatWaitsIsProtectedOnlyUnderStrictOrdering(
            String config, String depth, String brief, String lengthy, String elsewhere) throws IOException {
        CliWorkspace site = site(depth, config);
        submit(site, "-l select=1:ncpus=8,walltime=1:00:00", "-l select=3:ncpus=4,walltime=1:00:00");
        assertThat(site.verdict("--qsub=-l walltime=30:00")).isEqualTo(brief);
        assertThat(site.verdict("--qsub=-l walltime=3:00:00")).isEqualTo(lengthy);
        assertThat(site.verdict("--qsub=-q extra -l walltime=30:00")).isEqualTo(elsewhere);
    }

    @Test
    void aTopJobsLicenceIsKeptForIt() throws IOException {
        CliWorkspace site = site("set server resources_available.lic = 2", "strict_ordering: true");
        submit(
                site,
                "-l lic=1,walltime=1:00:00",
                "-l lic=2,walltime=1:00:00",
                "-l lic=1,walltime=2:00:00",
                "-l lic=1,walltime=30:00");
        assertThat(states(site)).containsExactly("running", "queued", "queued", "running");
        assertThat(site.reason(2)).contains("resources_available.lic");
        assertThat(site.verdict("--qsub=-l lic=3")).isEqualTo("never");
    }

    @ParameterizedTest
    @CsvSource({"nh, running", "qnh, queued"})
    void theServerCountsAResourceOfVnodesOnlyWithTheFlagQ(String flags, String second) throws IOException {
        CliWorkspace site = site(
                "set resource scratch flag = " + flags + " / set server resources_available.scratch = 50gb",
                "by_queue: true");
        submit(site, "-l select=1:scratch=30gb", "-l select=1:scratch=30gb");
        assertThat(states(site)).containsExactly("running", second);
        assertThat(site.verdict("--qsub=-l select=1:scratch=60gb")).isEqualTo("never");
    }

    @Test
    void aDefaultBesideTheChunksNeedsNoVnodeThatHasIt() throws IOException {
        CliWorkspace site = site("set server resources_max.scratch = 500gb", "by_queue: true");
        assertThat(site.verdict("--qsub=-l select=1:ncpus=2")).isEqualTo("now n1");
        assertThat(site.verdict("--qsub=-l ncpus=2")).isEqualTo("never");
    }

    /** One job at a time fits. The queue work was created before extra. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            by_queue: true                                       | ''                           | 3 5 2 4
            by_queue: true                                       | set queue extra Priority = 1 | 2 4 3 5
            by_queue: false                                      | set queue extra Priority = 1 | 2 3 4 5
            by_queue: false / job_sort_key: "ncpus HIGH"         | ''                           | 4 5 3 2
            by_queue: true / job_sort_key: "job_priority HIGH"   | ''                           | 5 3 2 4
            """)
    void jobsStartInTheOrderOfSchedConfig(String config, String statements, String order) throws IOException {
        CliWorkspace site = site(statements, config);
        String hour = " -l walltime=1:00:00";
        submit(
                site,
                "-l ncpus=8" + hour,
                "-q extra -l ncpus=5" + hour,
                "-l ncpus=6" + hour,
                "-q extra -l ncpus=8" + hour,
                "-p 9 -l ncpus=7" + hour);
        for (String id : order.split(" ", -1)) {
            site.run("advance", "1h");
            assertThat(site.state(Integer.parseInt(id))).isEqualTo("running");
        }
    }

    @Test
    void underRoundRobinTheQueuesTakeTurns() throws IOException {
        CliWorkspace site = site("", "round_robin: true");
        submit(
                site,
                "-l select=3:ncpus=4,walltime=1:00:00",
                "-l ncpus=4",
                "-l ncpus=4",
                "-l ncpus=4",
                "-q extra -l ncpus=4");
        site.run("advance", "1h");
        assertThat(states(site)).containsExactly("completed", "running", "running", "queued", "running");
    }

    @Test
    void aSitesOwnResourceIsUsedUpOnlyIfTheSchedulerCountsIt() throws IOException {
        CliWorkspace site = site("", "node_sort_key: \"ncpus HIGH\"");
        assertThat(site.verdict("--qsub=-l select=1")).isEqualTo("now n2");
        submit(site, "-l select=1:scratch=60gb,walltime=1:00:00");
        assertThat(site.verdict("--qsub=-l select=1:scratch=40gb")).isEqualTo("now n1");
        assertThat(site.verdict("--qsub=-l select=1:scratch=41gb")).isEqualTo("later");

        Outcome.done(
                "import",
                write("sched_config", "resources: \"ncpus, mem\" / by_queue: true"),
                "--into",
                site.workspace());
        JsonNode answer = site.explain("--qsub=-l select=1:scratch=500gb");
        assertThat(CliWorkspace.nodes(answer)).isEqualTo("n1");
        assertThat(answer.get("warnings").toString()).contains("scratch is not on the resources line");
    }

    @Test
    void aJobWaitsInItsRoutingQueueWhileTheDestinationIsFull() throws IOException {
        CliWorkspace site = site(
                "set queue work max_queued = [u:PBS_GENERIC=1] / create queue in queue_type=r,route_destinations=work,enabled=t,started=t / set server default_queue = in",
                "by_queue: true");
        submit(site, "-l walltime=1:00:00", "-l walltime=1:00:00", "-l walltime=1:00:00");
        assertThat(site.reason(2)).contains("waits in queue 'in'", "at most 1 job of one user");
        assertThat(site.verdict("--qsub=-q work")).isEqualTo("never");
        assertThat(site.verdict("--qsub=-l ncpus=1", "--user", "somebody")).isEqualTo("now n1");
        site.run("advance", "1h");
        assertThat(states(site)).containsExactly("completed", "running", "queued");
    }

    @Test
    void aWaitingJobFollowsARenamedTag() throws IOException {
        CliWorkspace site = site("", "by_queue: true");
        submit(site, "-l select=1:ncpus=8:fast=True,walltime=1:00:00", "-l select=1:fast=True", "-l nodes=1:fast");
        site.run("tag", "rename", "fast", "quick");
        site.run("advance", "1h");
        assertThat(states(site)).containsExactly("completed", "running", "running");
    }

    @Test
    void theServersDefaultArgumentsComeLast() throws IOException {
        CliWorkspace site = site(
                "set server default_qsub_arguments = \"-q extra\" / set queue extra enabled = f", "by_queue: true");
        assertThat(site.verdict("--qsub=-l ncpus=1")).isEqualTo("never");
        assertThat(site.verdict("--qsub=-q work")).isEqualTo("now n1");
        assertThat(site.verdict("--qsub=-q work -a 209901011200")).isEqualTo("later");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                               | by_queue: true                | ''
            set server job_sort_formula = ncpus                              | by_queue: true                | job_sort_formula
            ''                                                               | fair_share: true ALL          | fair_share
            ''                                                               | by_queue: true prime          | by_queue
            ''                                                               | server_dyn_res: "lic !/x/lic" | server_dyn_res
            ''                                                               | primetime_prefix: wo          | primetime_prefix
            set queue work acl_group_enable = t / s q work acl_groups = chem | by_queue: true                | acl_groups
            set queue work max_run = [g:PBS_GENERIC=2]                       | by_queue: true                | group_list
            """)
    void whatIsNotModelledIsNamed(String statements, String config, String setting) throws IOException {
        assertThat(caveats(site(statements, config), "-l ncpus=1")).isEqualTo(Words.list(setting));
    }

    @Test
    void preemptionAndEnabledHooksAreNamed() throws IOException {
        CliWorkspace site = site("set queue extra Priority = 200", "preemptive_sched: true ALL");
        submit(site, "-l select=3:ncpus=4");
        Outcome.done("import", "src/test/recorded/openpbs/qmgr-print-hook.txt", "--into", site.workspace());
        assertThat(caveats(site, "-q extra")).containsExactly("hook check", "preemptive_sched");
    }

    @Test
    void aVerdictSaysWhichFilesItLacked() throws IOException {
        Path listing = Cases.copy("valid-qsub-refused", folder).resolve("pbsnodes.txt");
        CliWorkspace site = CliWorkspace.of(folder, Outcome.imported(folder, listing));
        assertThat(caveats(site, "-l ncpus=1")).containsExactly("qmgr", "sched_config", "hook");
    }

    @Test
    void torqueKeepsTheLastDirectiveAndTheOrderOfItsOwnScheduler() throws IOException {
        Outcome.done(
                "import",
                write("nodes", "t1 np=4 old"),
                write(
                        "qmgr",
                        "create queue batch queue_type=e,enabled=t,started=t / set queue batch resources_default.nodes = 1:ppn=3 / set server node_check_rate = 150"),
                write("sched_config", "strict_fifo: true ALL / sort_by: no_sort ALL"),
                "-o",
                folder.resolve("site.db"));
        CliWorkspace site = new CliWorkspace(folder.resolve("site.db"));
        assertThat(site.verdict(write("job.sh", "#!/bin/sh / #PBS -l nodes=1 / #PBS -l nodes=2")))
                .isEqualTo("never");
        submit(site, "-N first", "-N second", "-l nodes=1:ppn=1");
        assertThat(states(site)).containsExactly("running", "queued", "queued");
        assertThat(caveats(site, "-l nodes=1")).containsExactly("Maui or Moab");
    }
}
