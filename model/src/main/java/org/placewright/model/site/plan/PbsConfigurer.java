package org.placewright.model.site.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.pbs.PbsVariant;
import org.placewright.model.format.pbs.ServerDefinitions;
import org.placewright.model.format.pbsplan.QmgrStatements;
import org.placewright.model.format.pbsplan.SchedConfigPatch;
import org.placewright.model.format.pbsplan.ServerPlanner;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Folder;
import org.placewright.model.format.plan.Known;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.site.Scheduler;
import org.placewright.model.text.Words;

/** PBS and Torque: qmgr, and the scheduler's sched_config. */
record PbsConfigurer(PbsVariant variant) implements Configurer {
    /** The lock file beside sched_config has the scheduler's process id. A scheduler that cannot read the new file may exit. */
    private static final String SIGNAL = """
            pid=$(head -n 1 sched.lock) && ps -o comm= -p "$pid" | grep -q pbs_sched ||
                { echo "sched.lock names no running pbs_sched" >&2; exit 1; }
            kill -HUP "$pid" && sleep 1 && kill -0 "$pid"
            """;

    @Override
    public Proposal propose(Cluster design, Known known, Folder folder, Optional<Cluster> running) {
        Cluster site = running.orElseGet(() -> variant == PbsVariant.PBS
                ? Configurer.lastKnown(Scheduler.PBS, FormatFamily.PBS, known, folder)
                : Configurer.lastKnown(Scheduler.TORQUE, FormatFamily.TORQUE, known, folder));
        return new Proposal(
                new ServerPlanner(variant, design, site, known).plan(folder),
                folder.read(SchedConfigPatch.FILE)
                        .map(text -> Map.of(SchedConfigPatch.FILE, text))
                        .orElse(Map.of()),
                site);
    }

    /** A resource that a job has named cannot be deleted, and does no harm. */
    @Override
    public List<Command> commands(Cluster site, List<Change> changes) {
        return QmgrStatements.of(definitions(site), changes).stream()
                .map(statement -> Command.of(
                        statement.startsWith("create resource ")
                                ? Command.Turn.BEFORE_FILES
                                : statement.startsWith("delete resource ")
                                        ? Command.Turn.TIDYING
                                        : Command.Turn.AFTER_FILES,
                        "qmgr",
                        "-c",
                        statement))
                .toList();
    }

    @Override
    public boolean isCommanded(Change change) {
        return !change.is(Subject.Kind.SCHED_CONFIG);
    }

    @Override
    public Command reload(SiteFolder folder) {
        return new Command("kill -HUP $(cat sched.lock)", folder.inside(SIGNAL), Command.Turn.AFTER_FILES);
    }

    @Override
    public Definitions definitions(Cluster running) {
        return ServerDefinitions.of(running, variant);
    }

    @Override
    public List<Change> untaken(List<Change> changes, Cluster running) {
        Definitions shown = definitions(running);
        return changes.stream()
                .filter(change -> isCommanded(change)
                        && !(change.is(Subject.Kind.RESOURCE) && change.after().isEmpty())
                        && !Set.copyOf(Words.list(shown.valueFor(change)))
                                .equals(Set.copyOf(Words.list(change.after()))))
                .map(change -> change.from(shown.valueFor(change)))
                .toList();
    }

    @Override
    public List<String> effects(SiteChange change, Folder folder, Optional<Running> running) {
        return change.isEmpty()
                ? List.of()
                : List.of("The server takes each qmgr command at once"
                        + (change.files().isEmpty() ? "" : ", and the scheduler reads sched_config again at a SIGHUP")
                        + ". No daemon must be restarted, and the nodes need no file.");
    }

    @Override
    public List<String> obstacles(SiteChange change, Folder folder, Optional<Running> running) {
        if (variant == PbsVariant.TORQUE) {
            return List.of(
                    "An apply has not been tried on a real Torque, so Placewright makes none. Run these commands yourself.");
        }
        if (running.filter(
                        now -> now.reading().output().unanswered().stream().anyMatch(query -> query.contains("qmgr")))
                .isPresent()) {
            return List.of("qmgr did not print the server's settings, so they could not be put back.");
        }
        return running.map(now -> new TouchedJobs(change.changes(), now.jobs().toList()).endangered(one -> false))
                .orElse(List.of());
    }
}
