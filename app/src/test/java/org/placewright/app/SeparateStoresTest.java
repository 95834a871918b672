package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Desk;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Terminal;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.site.Connection;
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
        Desk desk = busy(terminal.folder());
        hide(desk, DESIGN);
        hide(desk, SIMULATION);

        terminal.done("placewright live site.db connect --from slurm --ssh far");
        try (Workspace workspace = Workspace.open(desk.workspace())) {
            // The logged command is a harmless one on this machine.
            RealSite.run(
                    new SiteCommand("Greet", List.of(List.of("echo", "hello")), "", List.of()),
                    new Shell(Connection.of(Scheduler.SLURM, "", "", ""), Shell.USUAL_PATIENCE, false),
                    work -> work.applyAsLong(workspace.site()));
            assertThat(workspace.site().connection().orElseThrow().host()).isEqualTo("far");
        }

        assertThat(desk.run("live", "log").out()).contains("ran echo hello", "done, hello");
        assertThat(desk.attempt("describe").err()).contains("no such table");
    }

    @Test
    void theDesignIsReadWithoutAnyJob() throws SQLException {
        Desk desk = busy(folder);
        hide(desk, SIMULATION);

        assertThat(desk.run("describe").out()).contains("64 cores");
        assertThat(desk.run("history").out()).contains("test");
        desk.run("export", "--to", "slurm", "-o", folder.resolve("slurm"));
        assertThat(desk.attempt("jobs").err()).contains("no such table");
    }

    @Test
    void anEditReachesRunningJobsAndLoadsNoFinishedOne() throws SQLException {
        Desk desk = busy(folder);
        execute(desk, SPOIL_JOBS + " WHERE ended IS NOT NULL");

        desk.run("fail", "*");

        assertThat(desk.run("jobs", "2", "--json").json().get(0).get("state").asText())
                .isEqualTo("failed");
        assertThat(desk.attempt("jobs", "1").err()).contains("damaged");
    }

    @Test
    void anEditLoadsNoSimulationThatHasNothingUnfinished() throws SQLException {
        Desk desk = busy(folder);
        desk.run("cancel", "2");
        execute(desk, SPOIL_JOBS);
        hide(desk, "usage", "arrival");

        try (Workspace workspace = Workspace.open(desk.workspace())) {
            StoredState.Versions before = workspace.versions();
            workspace.apply(TagEdits.add("old", workspace.cluster().nodes().names()));
            assertThat(workspace.versions()).isEqualTo(before.raised(true, false, false));
        }
    }

    @Test
    void anOpenWorkspaceReloadsOnlyTheStoreWhoseCounterMoved() throws SQLException {
        Desk desk = busy(folder);
        try (Workspace console = Workspace.open(desk.workspace())) {
            List<Job> jobs = console.jobs().inView();
            desk.run("tag", "add", "old", "*");
            hide(desk, SIMULATION);

            console.refresh();
            assertThat(console.cluster().tag("old")).isPresent();
            assertThat(console.jobs().inView()).isEqualTo(jobs);
            assertThat(console.jobs()
                            .<Cluster>ask(explainer -> explainer.context().cluster()))
                    .isEqualTo(console.cluster());

            show(desk, SIMULATION);
            desk.run("cancel", "2");
            hide(desk, DESIGN);

            assertThat(console.jobs().inView()).map(Job::state).containsExactly(JobState.COMPLETED, JobState.CANCELLED);
            assertThat(console.cluster().tag("old")).isPresent();
        }
    }

    @Test
    void aSimulatedClockNeverTurnsIntoADate() {
        Desk desk = Desk.of(folder, "cube-16");

        assertThat(desk.run("advance", "20000d").out()).contains("The clock is at 20000-00:00:00");
    }

    @Test
    void aCaptureSetsTheClockToADateAndEarlierJobsKeepTheirSimulatedTimes() throws IOException {
        Path saved = Cases.copy("live-forgets-host", folder);
        Desk desk = new Desk(folder.resolve("site.db"));
        Outcome.done("import", saved.resolve("nodes.txt"), "-o", desk.workspace());
        desk.submit("--sbatch", "-t 1");
        desk.run("advance", "2m");

        Outcome.done("capture", saved.resolve("nodes.txt"), saved.resolve("squeue.txt"), "--into", desk.workspace());

        assertThat(desk.run("advance", "1s").out()).containsPattern("at \\d{4}-\\d\\d-\\d\\d \\d\\d:");
        assertThat(desk.run("jobs", "1").out()).contains("00:00:00 started").doesNotContain("1970", "1969");
    }

    /** Job 1 has finished, and job 2 runs. */
    private static Desk busy(Path in) {
        Desk desk = Desk.of(in, "cube-16");
        desk.submit("--sbatch", "-t 1", "--run-time", "30s");
        desk.submit("--sbatch", "-t 60 --no-requeue");
        desk.run("advance", "2m");
        return desk;
    }

    private static void hide(Desk desk, String... tables) throws SQLException {
        for (String table : tables) {
            execute(desk, "ALTER TABLE " + table + " RENAME TO hidden_" + table);
        }
    }

    private static void show(Desk desk, String... tables) throws SQLException {
        for (String table : tables) {
            execute(desk, "ALTER TABLE hidden_" + table + " RENAME TO " + table);
        }
    }

    private static void execute(Desk desk, String sql) throws SQLException {
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + desk.workspace());
                Statement statement = database.createStatement()) {
            statement.executeUpdate(sql);
        }
    }
}
