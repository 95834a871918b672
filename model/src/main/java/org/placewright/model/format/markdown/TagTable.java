package org.placewright.model.format.markdown;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.node.NodeSet;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** The table that tells users which tags to ask for, by queue and status. */
public final class TagTable {
    private static final List<Tag.Status> ORDER =
            List.of(Tag.Status.RECOMMENDED, Tag.Status.UNRATED, Tag.Status.DISCOURAGED, Tag.Status.DEPRECATED);

    private record Row(Tag.Status status, String name, int nodes, String meaning) {}

    private TagTable() {}

    /** A table for each of the queues, under a heading of this level. */
    static String tables(Cluster cluster, List<Queue> queues, String level) {
        StringBuilder page = new StringBuilder();
        page.append(
                "Ask for as few tags as you can: each one narrows the choice of nodes, and so can lengthen the wait.\n");
        for (Queue queue : queues) {
            NodeSet nodes = cluster.members(queue);
            page.append("\n" + level + " Queue ")
                    .append(code(queue.name()))
                    .append("\n\n")
                    .append(Words.count(nodes.size(), "node"))
                    .append(queue.is(Settings.DEFAULT) ? ", the default queue." : ".")
                    .append(queue.description().isEmpty() ? "" : " " + text(queue.description()))
                    .append("\n\n");
            List<Row> rows = cluster.tags().stream()
                    .flatMap(tag -> rows(cluster, tag, cluster.members(tag).shared(nodes)))
                    .filter(row -> row.nodes() > 0)
                    .sorted(Comparator.comparingInt(row -> ORDER.indexOf(row.status())))
                    .toList();
            page.append(
                    rows.isEmpty()
                            ? "Its nodes have no tags.\n"
                            : "| Status | Tag | Nodes | Meaning |\n| --- | --- | ---: | --- |\n");
            rows.forEach(row -> page.append(String.join(
                    " | ",
                    "| "
                            + (row.status() == Tag.Status.UNRATED
                                    ? "Available"
                                    : Words.capitalised(Words.of(row.status()))),
                    code(row.name()),
                    Words.number(row.nodes()),
                    row.meaning() + " |\n")));
        }
        return page.toString();
    }

    public static Export write(Cluster cluster) {
        ExportNotes notes = new ExportNotes();
        NodeSet offered = NodeSet.union(cluster.effectiveQueues().stream().map(cluster::members));
        cluster.tags().stream()
                .filter(tag -> !cluster.members(tag).intersects(offered))
                .forEach(tag -> notes.add("tags that no queue offers are left out", tag.name()));
        return new Export(
                Map.of(
                        "tags.md",
                        "# Node tags on " + text(cluster.name()) + "\n\n"
                                + tables(cluster, cluster.effectiveQueues(), "##")),
                notes.list());
    }

    private static Stream<Row> rows(Cluster cluster, Tag tag, int nodes) {
        List<String> meaning = new ArrayList<>();
        if (!tag.description().isBlank()) {
            meaning.add(text(tag.description()) + (tag.description().strip().matches("(?s).*[.!?]") ? "" : "."));
        }
        if (tag.members() instanceof Members.Rule rule) {
            meaning.add("The nodes with " + code(rule.selection().toString()) + ".");
        }
        if (!tag.replacement().isEmpty()) {
            meaning.add("Use " + code(tag.replacement()) + ".");
        }
        cluster.tagGroups().stream()
                .filter(group -> group.tags().contains(tag.name()))
                .forEach(group -> meaning.add("Ask for only one of "
                        + group.tags().stream().map(TagTable::code).collect(Collectors.joining(", ")) + "."));
        return Stream.concat(
                Stream.of(new Row(tag.status(), tag.name(), nodes, String.join(" ", meaning))),
                tag.aliases().stream()
                        .map(alias -> new Row(
                                Tag.Status.DEPRECATED, alias, nodes, "An old name. Use " + code(tag.name()) + ".")));
    }

    /** Users' text with everything that Markdown or HTML would act on made inert. */
    static String text(String raw) {
        return raw.strip()
                .replaceAll("[\\s\\p{Cntrl}]+", " ")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replaceAll("[\\\\`*_\\[\\]|#~$!]", "\\\\$0");
    }

    /** Renderers disagree on bars, backticks and markup inside a code span, so such a name is written as plain text. */
    static String code(String name) {
        return name.matches("[^`|\\\\<>&\\[\\]]+") ? "`" + name + "`" : text(name);
    }
}
