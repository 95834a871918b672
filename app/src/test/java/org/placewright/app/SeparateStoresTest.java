package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Terminal;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Effect;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.site.SiteCommand;
import org.placewright.model.store.StoredState;
import org.placewright.model.workspace.RealSite;
import org.placewright.model.workspace.Workspace;

/** Using one store never loads another. A table that must not be read is hidden, so that any read of it fails. */
class SeparateStoresTest {
    private static final String[] DESIGN = {"revision", "contents", "section", "imported", "renaming"};
    private static final String[] SIMULATION = {"job", "request", "reservation", "usage", "arrival"};

    /** Such a job is still counted and listed by SQL, but cannot be loaded. */
    private static final String SPOIL_JOBS = "UPDATE job SET course = 'unreadable'";

    @TempDir
    Path folder;

    @Test
    void theRealClustersStoreNeedsNeitherTheDesignNorTheJobs() throws Exception {
        Terminal terminal = Terminal.inCase("live-forgets-host", folder);
        CliWorkspace cli = busy(terminal.folder());
        hide(cli, DESIGN);
        hide(cli, SIMULATION);

        terminal.done("placewright live site.db connect --from slurm --ssh far");
        try (Workspace workspace = Workspace.open(cli.workspace())) {
            Shell standIns = new Shell(
                    new Connection(
                            Scheduler.SLURM,
                            "",
                            "",
                            "",
                            Map.of("PATH", terminal.folder().resolve("bin") + ":/usr/bin:/bin")),
                    Shell.DEFAULT_TIMEOUT,
                    false);
            RealSite.run(
                    new SiteCommand(
                            "Cancel",
                            List.of(List.of("scancel", "42")),
                            "",
                            List.of(),
                            new Effect.Cancelled("42", List.of("42"))),
                    standIns,
                    work -> work.applyAsLong(workspace.site()));
            assertThat(workspace.site().connection().orElseThrow().host()).isEqualTo("far");
        }

        assertThat(cli.run("live", "log").out()).contains("ran scancel 42", ": done");
        assertThat(cli.attempt("describe").err()).contains("no such table");
    }

    @Test
    void theDesignIsReadWithoutAnyJob() throws SQLException {
        CliWorkspace cli = busy(folder);
        hide(cli, SIMULATION);

        assertThat(cli.run("describe").out()).contains("64 cores");
        assertThat(cli.run("history").out()).contains("test");
        cli.run("export", "--to", "slurm", "-o", folder.resolve("slurm"));
        assertThat(cli.attempt("jobs").err()).contains("no such table");
    }

    @Test
    void anEditReachesRunningJobsAndLoadsNoFinishedOne() throws SQLException {
        CliWorkspace cli = busy(folder);
        execute(cli, SPOIL_JOBS + " WHERE ended IS NOT NULL");

        cli.run("fail", "*");

        assertThat(cli.run("jobs", "2", "--json").json().get(0).get("state").asText())
                .isEqualTo("failed");
        assertThat(cli.attempt("jobs", "1").err()).contains("damaged");
    }

    @Test
    void anEditLoadsNoSimulationThatHasNothingUnfinished() throws SQLException {
        CliWorkspace cli = busy(folder);
        cli.run("cancel", "2");
        execute(cli, SPOIL_JOBS);
        hide(cli, "usage", "arrival");

        try (Workspace workspace = Workspace.open(cli.workspace())) {
            StoredState.Versions before = workspace.versions();
            workspace.apply(TagEdits.add("old", workspace.cluster().nodes().names()));
            assertThat(workspace.versions()).isEqualTo(before.raised(true, false, false));
        }
    }

    @Test
    void anOpenWorkspaceReloadsOnlyTheStoreWhoseCounterMoved() throws SQLException {
        CliWorkspace cli = busy(folder);
        try (Workspace console = Workspace.open(cli.workspace())) {
            List<Job> jobs = console.jobs().inView();
            cli.run("tag", "add", "old", "*");
            hide(cli, SIMULATION);

            console.refresh();
            assertThat(console.cluster().tag("old")).isPresent();
            assertThat(console.jobs().inView()).isEqualTo(jobs);
            assertThat(console.jobs()
                            .<Cluster>ask(explainer -> explainer.context().cluster()))
                    .isEqualTo(console.cluster());

            show(cli, SIMULATION);
            cli.run("cancel", "2");
            hide(cli, DESIGN);

            assertThat(console.jobs().inView()).map(Job::state).containsExactly(JobState.COMPLETED, JobState.CANCELLED);
            assertThat(console.cluster().tag("old")).isPresent();
        }
    }

    @Test
    void aSimulatedClockNeverTurnsIntoADate() {
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");

        assertThat(cli.run("advance", "20000d").out()).contains("The clock is at 20000-00:00:00");
    }

    @Test
    void aCaptureSetsTheClockToADateAndEarlierJobsKeepTheirSimulatedTimes() throws IOException {
        Path saved = Cases.copy("live-forgets-host", folder);
        CliWorkspace cli = new CliWorkspace(folder.resolve("site.db"));
        Outcome.done("import", saved.resolve("nodes.txt"), "-o", cli.workspace());
        cli.submit("--sbatch", "-t 1");
        cli.run("advance", "2m");

        Outcome.done("capture", saved.resolve("nodes.txt"), saved.resolve("squeue.txt"), "--into", cli.workspace());

        assertThat(cli.run("advance", "1s").out()).containsPattern("at \\d{4}-\\d\\d-\\d\\d \\d\\d:");
        assertThat(cli.run("jobs", "1").out()).contains("00:00:00 started").doesNotContain("1970", "1969");
    }

    /** Job 1 has finished, and job 2 runs. */
    private static CliWorkspace busy(Path in) {
        CliWorkspace cli = CliWorkspace.of(in, "cube-16");
        cli.submit("--sbatch", "-t 1", "--run-time", "30s");
        cli.submit("--sbatch", "-t 60 --no-requeue");
        cli.run("advance", "2m");
        return cli;
    }

    private static void hide(CliWorkspace cli, String... tables) throws SQLException {
        for (String table : tables) {
            execute(cli, "ALTER TABLE " + table + " RENAME TO hidden_" + table);
        }
    }

    private static void show(CliWorkspace cli, String... tables) throws SQLException {
        for (String table : tables) {
            execute(cli, "ALTER TABLE hidden_" + table + " RENAME TO " + table);
        }
    }

    private static void execute(CliWorkspace cli, String sql) throws SQLException {
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + cli.workspace());
                Statement statement = database.createStatement()) {
            statement.executeUpdate(sql);
        }
    }
}
