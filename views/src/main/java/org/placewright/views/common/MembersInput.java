package org.placewright.views.common;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.edit.Edit;
import org.placewright.model.node.NodeSet;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;

/** The two rows that say which nodes a tag or a queue has. */
public record MembersInput(Field<MembersInput.Kind> kind, Field<Members> members) {
    public enum Kind {
        FIXED_LIST,
        RULE
    }

    public static MembersInput addTo(Form form, String id, Supplier<Cluster> cluster, Members initial) {
        Field<Kind> kind =
                form.choice(id + "-kind", "Members", initial instanceof Members.Rule ? Kind.RULE : Kind.FIXED_LIST);
        String text = initial instanceof Members.Rule rule
                ? rule.selection().toString()
                : listText(cluster.get(), ((Members.Listed) initial).names());
        return new MembersInput(
                kind,
                form.text(
                        id,
                        "Selection",
                        text,
                        "as cn[01-16] or gpus>0",
                        typed -> parse(cluster.get(), kind.get(), typed)));
    }

    /** What is selected in the console, as a start for a new group. */
    public static Members of(WorkspaceModel model) {
        return new Members.Listed(model.highlightedNames());
    }

    static Members parse(Cluster cluster, Kind kind, String text) {
        if (text.isBlank() && kind == Kind.FIXED_LIST) {
            return Members.NONE;
        }
        NodeSet nodes = cluster.select(text);
        return kind == Kind.RULE
                ? new Members.Rule(Selection.parse(text))
                : new Members.Listed(cluster.nodes().names(nodes));
    }

    public void edits(WorkspaceModel model, Function<Members, Edit> edit) {
        members.edits(model, edit);
        kind.edits(model, chosen -> edit.apply(members.get()));
    }

    private static String listText(Cluster cluster, List<String> names) {
        String folded = HostList.fold(names);
        return names.isEmpty()
                ? ""
                : new Selection.Named(
                                cluster.tag(folded).isPresent() ? Selection.Space.NODE : Selection.Space.ANY, folded)
                        .toString();
    }
}
