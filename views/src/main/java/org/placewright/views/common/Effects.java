package org.placewright.views.common;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.explain.Impact;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;

/** What an edit would do to the cluster and to the jobs on it, as lines to read before it is made. */
public final class Effects {
    private static final int MOST_LINES = 200;

    private Effects() {}

    public static List<String> of(Edit edit, Snapshot snapshot) {
        Cluster after = edit.applyTo(snapshot.cluster());
        EngineState state = snapshot.engineState().renamed(edit.renamings());
        List<String> lines = new ArrayList<>();
        if (!state.jobs().isEmpty()) {
            Impact.onJobs(
                            new SchedulingContext(
                                    after, snapshot.design().fabric().updatedFor(after)),
                            state)
                    .stream()
                    .limit(MOST_LINES)
                    .forEach(line -> lines.add("! " + line));
        }
        lines.addAll(between(snapshot.cluster(), after));
        return lines;
    }

    /** For a drain, a failure or a resume: the jobs and queues that it touches, and when its nodes will be empty. */
    public static List<String> ofHealth(Edit edit, Snapshot snapshot) {
        Cluster after = edit.applyTo(snapshot.cluster());
        Fabric fabric = snapshot.design().fabric();
        List<String> impact = Impact.ofTakingOut(
                new SchedulingContext(snapshot.cluster(), fabric),
                new SchedulingContext(after, fabric),
                snapshot.engineState());
        return Stream.concat(
                        impact.stream().limit(MOST_LINES).map(Words::capitalised),
                        between(snapshot.cluster(), after).stream())
                .toList();
    }

    public static List<String> between(Cluster before, Cluster after) {
        List<Difference> differences = Differences.ofEdit(before, after);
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
