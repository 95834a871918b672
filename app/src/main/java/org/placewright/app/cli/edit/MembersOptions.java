package org.placewright.app.cli.edit;

import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Selector;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;
import picocli.CommandLine.Option;

/** The two ways to say which nodes a tag, queue or set has. */
final class MembersOptions {
    @Option(names = "--nodes", paramLabel = "SELECTION", description = "Exactly these nodes, as a fixed list.")
    @Nullable
    Selection nodes;

    @Option(
            names = "--rule",
            paramLabel = "SELECTION",
            description = "The nodes that this selects, now and after later edits.")
    @Nullable
    Selection rule;

    boolean areGiven() {
        return nodes != null || rule != null;
    }

    Members in(Cluster cluster, Members otherwise) {
        if (nodes != null && rule != null) {
            throw new Refusal("give either a fixed list of nodes or --rule, not both");
        }
        if (rule != null) {
            return new Members.Rule(rule);
        }
        return nodes == null
                ? otherwise
                : new Members.Listed(
                        cluster.nodes().names(Selector.strict(cluster).select(nodes)));
    }
}
