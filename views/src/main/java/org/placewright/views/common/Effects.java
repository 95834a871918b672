package org.placewright.views.common;

import java.util.ArrayList;
import java.util.List;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Words;
import org.placewright.model.edit.Edit;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.workspace.Snapshot;

/** What an edit would do to the cluster and to the jobs on it, as lines to read before it is made. */
public final class Effects {
    private static final int MOST_LINES = 200;

    private Effects() {}

    public static List<String> of(Edit edit, Snapshot snapshot) {
        Cluster after = edit.applyTo(snapshot.cluster());
        List<String> lines = new ArrayList<>();
        List<Job> unfinished = snapshot.jobs().stream()
                .filter(job -> !job.state().isFinished())
                .toList();
        if (!unfinished.isEmpty()) {
            Engine trial = new Engine(
                    after,
                    snapshot.design().fabric().updatedFor(after),
                    snapshot.clock(),
                    job -> lines.add("! job " + job.id() + " will be " + Words.of(job.state())
                            + (job.reason().isEmpty() ? "" : ": " + job.reason())));
            unfinished.forEach(trial::add);
        }
        lines.addAll(between(snapshot.cluster(), after));
        return lines;
    }

    public static List<String> between(Cluster before, Cluster after) {
        List<Difference> differences = Differences.between(before, after);
        List<String> lines = new ArrayList<>(
                differences.stream().limit(MOST_LINES).map(Difference::toString).toList());
        if (differences.size() > MOST_LINES) {
            lines.add("and " + Words.number(differences.size() - MOST_LINES) + " more");
        }
        if (!before.positions().equals(after.positions())) {
            lines.add("~ places on the map");
        }
        if (!before.name().equals(after.name())) {
            lines.add("~ name " + before.name() + " -> " + after.name());
        }
        return lines.isEmpty()
                ? List.of(before.equals(after) ? "Nothing." : "Only descriptions or other details.")
                : lines;
    }
}
