package org.placewright.views.nodes;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.NodeTypeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.slurm.SystemReserve;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.node.NodeType;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Design;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.SchedulerSettingRows;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.health.HealthSheets;
import org.placewright.views.navigation.JobScope;
import org.placewright.views.past.NodePast;
import org.placewright.views.racks.RackSheets;
import org.placewright.views.sets.SetPage;

/** What the selected nodes share, in the inspector. A field that differs between them is empty until it is typed in. */
public final class NodesPage {
    private static final int MAX_CHIPS = 40;
    private static final int MAX_NODES_FOR_HOPS = 5_000;

    private final Context context;
    private final WorkspaceModel model;
    private final Cluster cluster;
    private final NodeSet nodes;
    private final NodeSet examples;
    private final List<String> names;
    private final Form form = Form.forInspector();

    private NodesPage(Context context) {
        this.context = context;
        model = context.model();
        cluster = context.cluster();
        nodes = model.highlighted();
        examples = cluster.nodes().examplesOf(nodes);
        names = model.highlightedNames();
    }

    public static Form of(Context context) {
        return new NodesPage(context).build();
    }

    /** The totals and mean hops of the highlighted nodes. */
    public static String summary(Design design, NodeSet nodes) {
        NodeTable table = design.cluster().nodes();
        StringJoiner text = new StringJoiner(", ").add(Words.count(nodes.size(), "node"));
        for (ResourceKind kind : table.kinds()) {
            OptionalLong total = table.knownTotal(kind, nodes);
            if (total.orElse(1) > 0 || kind.equals(ResourceKind.CORES)) {
                text.add(kind.describe(total));
            }
        }
        if (nodes.size() < 2
                || nodes.size() > MAX_NODES_FOR_HOPS
                || !design.fabric().hasSwitches()) {
            return text.toString();
        }
        OptionalDouble hops = design.fabric().meanHops(nodes.toArray());
        return text
                + (hops.isPresent() ? "; mean hops " + Words.decimal(hops.getAsDouble(), 2) : "; not all connected");
    }

    private Form build() {
        NodeTable table = cluster.nodes();
        NodeSheets sheets = new NodeSheets(context);
        form.with(new NodesNow(model, nodes));
        new RackSheets(context).addPlaces(form, names);
        form.buttons(new HealthSheets(context).buttons());
        jobs();
        if (names.size() == 1) {
            form.with(new NodePast(model, names.get(0)));
        }
        form.heading("Tags");
        chips(
                cluster.tags(),
                tag -> new Focus.OfTag(tag.name()),
                tag -> Optional.of(TagEdits.remove(tag.name(), names))
                        .filter(edit -> tag.members() instanceof Members.Listed));
        form.text("add-tag", "", "", "Add a tag, and press Enter")
                .edits(model, typed -> TagEdits.addEach(typed, names));
        form.heading("Queues");
        chips(
                cluster.queues(),
                queue -> new Focus.OfQueue(queue.name()),
                queue -> Optional.of(QueueEdits.removeNodes(queue.name(), names)));
        addToQueue();
        form.heading("Hardware");
        type();
        for (ResourceKind kind : table.kinds()) {
            String hint = switch (kind.form()) {
                case COUNT -> "";
                case SIZE -> Words.of(kind.unstated());
                case DEVICES -> "none, or " + kind.sampleType() + ":4";
            };
            property(kind.key(), NodeColumn.resource(table, kind), hint);
        }
        List<String> reserves = table.stream(examples)
                .map(node -> SystemReserve.of(node.spec()).toString())
                .distinct()
                .limit(2)
                .toList();
        if (!reserves.equals(List.of(""))) {
            form.fact("Reserved", reserves.size() == 1 ? reserves.get(0) + " more, for the system" : "varies");
        }
        model.snapshot().cpuSettingsOn(nodes).forEach(setting -> form.fact("Processors", setting));
        if (model.snapshot().allowsEdits()) {
            condition();
        }
        switches();
        SetPage.links(
                form,
                model,
                "Placement sets",
                cluster.sets().stream()
                        .filter(set -> cluster.members(set).containsAll(nodes))
                        .sorted(Comparator.comparingInt(
                                set -> cluster.members(set).size()))
                        .toList());
        form.heading("Attributes");
        table.stream(examples)
                .flatMap(node -> node.spec().attributes().keySet().stream())
                .distinct()
                .sorted(NaturalOrder.NAMES)
                .forEach(name -> property("attribute-" + name, NodeColumn.attribute(table, name), ""));
        form.text("add-attribute", "", "", "Add one, as disk=2TB").edits(model, this::newAttribute);
        SchedulerSettingRows.addTo(
                form,
                model,
                table.stream(examples)
                        .map(node -> cluster.typeOf(node.spec())
                                .map(type -> type.settingsBeyond(node.spec()))
                                .orElse(node.spec().passthrough()))
                        .distinct()
                        .toList(),
                "slurm:TmpDisk=900",
                setting -> setting.onNodes(names));
        return form.buttons(
                Controls.button("move", "Cable to\u2026", sheets::move),
                Controls.button("uncable", "Uncable", () -> model.apply(CablingEdits.detach(names, name -> true))),
                Controls.button("rename", "Rename\u2026", sheets::rename),
                Controls.button("duplicate", "Duplicate\u2026", sheets::duplicate),
                Controls.button("delete", "Delete\u2026", sheets::delete));
    }

    private <G extends NodeGroup> void chips(
            List<G> groups, Function<G, Focus> focus, Function<G, Optional<Edit>> removal) {
        List<HBox> chips = groups.stream()
                .filter(group -> cluster.members(group).intersects(nodes))
                .limit(MAX_CHIPS)
                .map(group -> {
                    int shared = cluster.members(group).shared(nodes);
                    HBox chip = Controls.styled(
                            Controls.row(Controls.link(
                                    group.name() + (shared == nodes.size() ? "" : " (" + Words.number(shared) + ")"),
                                    () -> model.select(focus.apply(group)))),
                            "chip");
                    chip.setMaxWidth(250);
                    removal.apply(group)
                            .ifPresent(edit -> chip.getChildren()
                                    .add(Controls.iconButton(
                                            "remove-" + group.kind() + "-" + group.name(),
                                            Feather.X,
                                            edit.description(),
                                            () -> model.apply(edit))));
                    return chip;
                })
                .toList();
        if (!chips.isEmpty()) {
            form.with(Controls.flow(chips));
        }
    }

    private void jobs() {
        if (model.showsUsage() && nodes.intersects(model.snapshot().usage().busy())) {
            form.with(Controls.withId(
                    Controls.link(nodes.size() == 1 ? "List the jobs on it" : "List the jobs on them", () -> {
                        Set<String> own = Set.copyOf(names);
                        model.navigation()
                                .show(JobScope.where(
                                        "Running on "
                                                + (own.size() == 1 ? names.get(0) : Words.count(own.size(), "node")),
                                        job -> job.state().holdsNodes()
                                                && job.nodes().stream().anyMatch(own::contains)));
                    }),
                    "jobs-on-nodes"));
        }
    }

    private void type() {
        List<Optional<NodeType>> own = cluster.nodes().stream(examples)
                .map(node -> cluster.typeOf(node.spec()))
                .distinct()
                .toList();
        Optional<NodeType> shared = own.size() == 1 ? own.get(0) : Optional.empty();
        if (!cluster.nodeTypes().isEmpty()) {
            form.choice(
                            "node-type",
                            "Type",
                            Stream.concat(cluster.nodeTypes().stream().map(Optional::of), Stream.of(shared))
                                    .distinct()
                                    .toList(),
                            type -> type.map(NodeType::name).orElse(own.size() == 1 ? "none" : "varies"),
                            shared)
                    .edits(
                            model,
                            type -> type.map(chosen -> NodeTypeEdits.assign(chosen.name(), names))
                                    .orElseGet(() -> Edit.all("Keep the types", List.of())));
        }
        shared.ifPresent(type -> form.with(Controls.muted(type.summary()))
                .buttons(Controls.button("edit-type", "Edit the type\u2026", () -> NodeTypeSheet.edit(context, type))));
    }

    private void addToQueue() {
        List<String> others = cluster.queues().stream()
                .filter(queue -> !cluster.members(queue).containsAll(nodes))
                .map(Queue::name)
                .toList();
        if (!others.isEmpty()) {
            form.choice(
                            "add-queue",
                            "",
                            Stream.concat(Stream.of(""), others.stream()).toList(),
                            name -> name.isEmpty() ? "Add to a queue" : name,
                            "")
                    .edits(model, queue -> QueueEdits.addNodes(queue, names));
        } else if (cluster.queues().isEmpty()) {
            form.with(Controls.muted("The cluster defines none."));
        }
    }

    private void property(String id, NodeColumn column, String prompt) {
        List<String> values =
                examples.stream().mapToObj(column.text()).distinct().limit(2).toList();
        form.text(id, column.title(), values.size() == 1 ? values.get(0) : "", values.size() == 1 ? prompt : "varies")
                .edits(model, typed -> column.edit(names, typed));
    }

    private void condition() {
        List<Condition> conditions = cluster.nodes().stream(examples)
                .map(node -> node.spec().condition().healthAndReason())
                .distinct()
                .toList();
        Optional<Health> shared = Optional.of(conditions.get(0).health())
                .filter(first -> conditions.stream().allMatch(other -> other.health() == first));
        List<Optional<Health>> choices = Stream.concat(
                        Stream.of(shared), Stream.of(Health.values()).map(Optional::of))
                .distinct()
                .sorted(Comparator.comparing(health -> health.orElse(Health.UP)))
                .toList();
        form.choice(
                        "state",
                        "State",
                        choices,
                        health -> health.map(Controls::title).orElse("varies"),
                        shared)
                .edits(
                        model,
                        health -> NodeEdits.change(
                                "the state",
                                names,
                                spec -> health.map(chosen -> spec.withCondition(new Condition(chosen, "")))
                                        .orElse(spec)));
        if (model.cluster().nodes().having(NodeSpec::hasTransientState).intersects(nodes)) {
            form.with(Controls.muted(
                    "A passing state, which is not exported. One that you choose here is part of the design."));
        }
        if (!shared.equals(Optional.of(Health.UP))) {
            form.text(
                            "reason",
                            "Reason",
                            conditions.size() == 1 ? conditions.get(0).reason() : "",
                            conditions.size() == 1 ? "" : "varies")
                    .edits(model, reason -> NodeEdits.change("the reason", names, spec -> spec.withReason(reason)));
        }
    }

    private void switches() {
        List<String> switches = model.design().fabric().switchesOf(nodes);
        if (nodes.size() == 1) {
            model.design()
                    .fabric()
                    .allIslands()
                    .flatMap(island -> island.rails().unitOf(nodes.first()).stream())
                    .forEach(unit -> form.fact("Unit", unit.name()));
        }
        form.heading("Switches")
                .with(
                        switches.isEmpty()
                                ? Controls.muted("On no switch.")
                                : Controls.link(
                                        switches.size() > 2
                                                ? Words.count(switches.size(), "switch")
                                                : String.join(", ", switches),
                                        () -> model.select(new Focus.Switches(switches))));
    }

    private Edit newAttribute(String typed) {
        int equals = typed.indexOf('=');
        if (equals < 1) {
            throw new Refusal("write a name, = and a value, as disk=2TB");
        }
        return NodeColumn.attribute(cluster.nodes(), typed.substring(0, equals).strip())
                .edit(names, typed.substring(equals + 1));
    }
}
