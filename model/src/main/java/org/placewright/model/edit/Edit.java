package org.placewright.model.edit;

import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Note;
import org.placewright.model.selection.Renaming;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/**
 * One undoable step. It is checked against the cluster that it is applied to, and refuses rather than half applies.
 *
 * @param renamings what it renames, so that jobs and reservations can follow
 */
public record Edit(String description, UnaryOperator<Cluster> change, List<Renaming> renamings) {
    public Edit(String description, UnaryOperator<Cluster> change) {
        this(description, change, List.of());
    }

    Edit renaming(Selection.Space space, List<String> names, List<String> newNames) {
        // Lists of unlike lengths are refused when the edit is applied.
        return names.size() != newNames.size()
                ? this
                : new Edit(description, change, List.of(new Renaming(space, NodeEdits.paired(names, newNames))));
    }

    public Cluster applyTo(Cluster cluster) {
        Cluster changed =
                MemberEdits.withUnambiguousNames(cluster, FollowingSets.after(cluster, change.apply(cluster)));
        return changed.withOutagesOf(changed, UnaryOperator.identity());
    }

    /** Several edits as one step. */
    public static Edit all(String description, List<Edit> edits) {
        return new Edit(
                description,
                cluster -> {
                    Cluster result = cluster;
                    for (Edit edit : edits) {
                        result = edit.applyTo(result);
                    }
                    return result;
                },
                edits.stream().flatMap(edit -> edit.renamings().stream()).toList());
    }

    public static Edit ofSettings(UnaryOperator<ClusterSettings> change) {
        return new Edit(
                "Change the cluster's settings", cluster -> cluster.withSettings(change.apply(cluster.settings())));
    }

    public static Edit ofNotes(List<Note> notes) {
        return new Edit(
                "Change the notes on the map",
                cluster -> cluster.withDrawing(cluster.drawing().withNotes(notes)));
    }

    static String nodesLabel(Collection<String> names) {
        String folded = HostList.fold(names);
        return folded.length() <= 40 ? folded : Words.count(names.size(), "node");
    }
}
