package org.placewright.views.nodes;

import static org.placewright.views.table.Column.Trait.EDITABLE;
import static org.placewright.views.table.Column.Trait.GROUPS;
import static org.placewright.views.table.Column.Trait.HIDDEN;
import static org.placewright.views.table.Column.Trait.SUMS;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Selector;
import org.placewright.model.job.Job;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rack.Mount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.selection.Selection;
import org.placewright.model.status.Availability;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.text.Dates;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.navigation.NodeScope;
import org.placewright.views.table.Column;
import org.placewright.views.table.RowKind;
import org.placewright.views.table.TableData;

/** The rows and columns of the Nodes page. */
public final class NodeRows {
    public static final RowKind<Row> KIND = RowKind.of("node", Row::name);

    /** The index holds for one snapshot. */
    public record Row(int index, String name) {}

    private final Snapshot snapshot;
    private final Cluster cluster;
    private final NodeTable nodes;
    private final NodeUsage usage;

    private NodeRows(Snapshot snapshot, NodeUsage usage) {
        this.snapshot = snapshot;
        this.usage = usage;
        cluster = snapshot.cluster();
        nodes = cluster.nodes();
    }

    /** The filter is a selection, or failing that a piece of a name. The design is listed without what is in use. */
    public static TableData<Row> of(
            Snapshot snapshot, boolean withUse, NodeScope scope, NodeSet selected, String filter) {
        NodeRows rows = new NodeRows(
                snapshot,
                withUse ? snapshot.usage() : NodeUsage.idle(snapshot.cluster().nodes()));
        NodeSet within = scope.rule()
                .nodes(rows.nodes, () -> new Availability(rows.nodes, rows.usage, snapshot.engineState()), selected);
        return new TableData<>(
                (filter.isBlank() ? within : within.and(rows.matching(filter.strip())))
                        .stream()
                                .mapToObj(node ->
                                        new Row(node, rows.nodes.get(node).name()))
                                .toList(),
                rows.columns(withUse));
    }

    /** The property behind an editable column. */
    static NodeColumn property(NodeTable nodes, String title) {
        return nodes.kinds().stream()
                .filter(kind -> kind.title().equals(title))
                .findFirst()
                .map(kind -> NodeColumn.resource(nodes, kind))
                .orElseGet(() -> NodeColumn.attribute(nodes, title.replaceFirst(" \\(attribute\\)$", "")));
    }

    private NodeSet matching(String filter) {
        try {
            return usage.inform(Selector.strict(cluster)).select(Selection.parse(filter));
        } catch (Refusal notASelection) {
            NodeSet byName =
                    nodes.where(node -> node.name().toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT)));
            if (byName.isEmpty()) {
                throw notASelection;
            }
            return byName;
        }
    }

    private List<Column<Row>> columns(boolean withUse) {
        boolean hasReasons =
                !nodes.having(spec -> !spec.condition().reason().isEmpty()).isEmpty();
        List<Column<Row>> columns = new ArrayList<>(List.of(
                Column.of("Node", Row::name).sortedBy(Row::index),
                Column.of("State", row -> state(row.index, withUse), GROUPS)));
        for (ResourceKind kind : nodes.kinds()) {
            boolean isAbsent = nodes.total(kind, nodes.all()) == 0;
            NodeColumn property = NodeColumn.resource(nodes, kind);
            columns.add(Column.<Row>amount(kind.title(), kind, row -> has(kind, row.index), SUMS)
                    .with(EDITABLE, snapshot.allowsEdits())
                    .with(HIDDEN, isAbsent && withUse)
                    .showing(row -> has(kind, row.index).isEmpty()
                            ? Words.UNKNOWN
                            : snapshot.allowsEdits() || kind.hasTypes()
                                    ? property.text().apply(row.index)
                                    : kind.figure(has(kind, row.index))));
            if (withUse) {
                columns.add(
                        Column.<Row>amount("Used " + kind.label(), kind, row -> uses(kind, row.index), SUMS, HIDDEN));
                columns.add(Column.<Row>amount("Free " + kind.label(), kind, row -> free(kind, row.index), SUMS)
                        .with(HIDDEN, isAbsent));
            }
        }
        if (withUse) {
            columns.add(Column.of("Job", row -> usage.labelOf(usage.mainJob(row.index)), GROUPS));
            columns.add(Column.of(
                    "User", row -> mainJob(row).map(job -> job.request().user()).orElse(""), GROUPS));
            columns.add(Column.of(
                    "Account",
                    row -> mainJob(row).flatMap(job -> job.request().account()).orElse(""),
                    GROUPS,
                    HIDDEN));
        }
        columns.addAll(List.of(
                Column.of("Queues", row -> groupsOf(cluster.queues(), row.index), GROUPS),
                Column.<Row>of("Reason", row -> condition(row.index).reason().replace('\n', ' '), GROUPS)
                        .with(HIDDEN, !hasReasons),
                Column.of("Set by", row -> condition(row.index).by().orElse(""), HIDDEN),
                Column.of(
                        "Since",
                        row -> condition(row.index).since().map(Dates::local).orElse(""),
                        HIDDEN),
                Column.of(
                        "Switch",
                        row -> String.join(", ", snapshot.design().fabric().switchesOf(row.index)),
                        GROUPS),
                Column.of("Tags", row -> groupsOf(cluster.tags(), row.index), GROUPS)));
        if (!cluster.racks().isEmpty()) {
            columns.add(Column.of("Rack", row -> cluster.racks().property(row.name(), "rack"), GROUPS));
            columns.add(Column.of(
                    "Slot",
                    row -> cluster.racks().mountOf(row.name()).map(Mount::slot).orElse("")));
        }
        Set<String> taken = columns.stream().map(Column::title).collect(Collectors.toSet());
        nodes.attributeNames()
                .forEach(name -> columns.add(attribute(name, taken.contains(name) ? name + " (attribute)" : name)
                        .with(HIDDEN, snapshot.isReal())));
        return columns;
    }

    private Column<Row> attribute(String name, String title) {
        NodeColumn property = NodeColumn.attribute(nodes, name);
        Column<Row> column =
                Column.<Row>of(title, row -> property.text().apply(row.index)).with(EDITABLE, snapshot.allowsEdits());
        return nodes.having(spec -> !Double.isNaN(magnitude(spec.attributes().get(name))))
                        .isEmpty()
                ? column
                : column.sortedBy(row ->
                        magnitude(nodes.get(row.index).spec().attributes().get(name)));
    }

    private static double magnitude(@Nullable Attribute value) {
        return value instanceof Attribute.Size size
                ? (double) size.bytes()
                : value instanceof Attribute.Quantity quantity
                        ? quantity.value().doubleValue()
                        : Double.NaN;
    }

    /** A node that is simply up has the legend's word for its use. */
    private String state(int node, boolean withUse) {
        Health health = nodes.get(node).health();
        if (withUse && condition(node).equals(Condition.UP)) {
            return usage.unknown().contains(node)
                    ? "use unknown"
                    : usage.full().contains(node) ? "fully used" : usage.busy().contains(node) ? "partly used" : "idle";
        }
        return health == Health.NO_FABRIC ? Words.of(health) : condition(node).state(usage.isDraining(health, node));
    }

    private Condition condition(int node) {
        return nodes.get(node).spec().condition();
    }

    private Optional<Job> mainJob(Row row) {
        return snapshot.job(usage.mainJob(row.index));
    }

    private OptionalLong has(ResourceKind kind, int node) {
        long amount = nodes.get(node).hardware().amount(kind);
        return amount == 0 && kind.mayBeUnknown() ? OptionalLong.empty() : OptionalLong.of(amount);
    }

    private OptionalLong uses(ResourceKind kind, int node) {
        return usage.isKnown(kind, node) ? OptionalLong.of(usage.amount(kind, node)) : OptionalLong.empty();
    }

    private OptionalLong free(ResourceKind kind, int node) {
        boolean hasNoCoreLeft = usage.isKnown(ResourceKind.CORES, node)
                && usage.cores(node) >= has(ResourceKind.CORES, node).orElse(0);
        return !condition(node).takesJobs() || hasNoCoreLeft
                ? OptionalLong.of(0)
                : has(kind, node).isEmpty() || uses(kind, node).isEmpty()
                        ? OptionalLong.empty()
                        : OptionalLong.of(Math.max(0, has(kind, node).orElseThrow() - usage.amount(kind, node)));
    }

    private String groupsOf(List<? extends NodeGroup> groups, int node) {
        return groups.stream()
                .filter(group -> cluster.members(group).contains(node))
                .map(NodeGroup::name)
                .collect(Collectors.joining(", "));
    }
}
