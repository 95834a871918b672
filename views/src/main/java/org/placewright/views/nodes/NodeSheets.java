package org.placewright.views.nodes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeTypes;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.NodeTypeEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeType;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;

/** The dialogs that add, move, rename, duplicate and delete nodes. */
public record NodeSheets(Context context) {
    private static final Pattern NUMBERS = Pattern.compile("[\\d\\[]");

    public void add() {
        Cluster cluster = context.cluster();
        Form form = Form.forSheet();
        Field<List<String>> names =
                form.text("node-names", "Names", "", "as cn[0001-2000]", text -> Inputs.names("node", text));
        NodeSpec last = cluster.nodes().size() == 0
                ? NodeSpec.UNKNOWN
                : cluster.nodes().get(cluster.nodes().size() - 1).spec();
        List<Optional<NodeType>> types = Stream.concat(
                        NodeTypes.of(cluster).stream().map(entry -> Optional.of(entry.type())),
                        Stream.of(Optional.<NodeType>empty()))
                .toList();
        Field<Optional<NodeType>> type = form.choice(
                "added-type",
                "Type",
                types,
                chosen -> chosen.map(own -> own.name() + ": " + own.summary()).orElse("None; give the hardware here"),
                cluster.typeOf(last).or(() -> cluster.nodeTypes().stream().findFirst()));
        // New nodes are most likely of the type of their series.
        Map<String, Optional<NodeType>> bySeries = new HashMap<>();
        cluster.nodes().list().forEach(node -> bySeries.put(seriesOf(node.name()), cluster.typeOf(node.spec())));
        names.onChange(() -> bySeries.getOrDefault(seriesOf(names.text()), Optional.empty())
                .ifPresent(own ->
                        ((ComboBox<?>) type.control()).getSelectionModel().select(types.indexOf(Optional.of(own)))));
        Supplier<Hardware> hardware =
                Inputs.hardware(form, last.hardware(), () -> type.get().isEmpty());
        Field<List<String>> switches = form.text(
                "node-switches",
                "Spread over",
                HostList.fold(context.model().focus().switches()),
                "switches, as leaf[1-50]",
                HostList::expand);
        form.with(
                Controls.muted(
                        "The nodes are dealt out evenly, in order. Switches that do not exist yet are created. For sockets and threads, first make a type with Fabric > New node type."));
        new EditSheet(context, "Add nodes", "Add", form)
                .show(
                        () -> withMissing(
                                switches.get(),
                                type.get()
                                        .map(own -> NodeTypeEdits.addNodes(own, names.get(), switches.get()))
                                        .orElseGet(() -> NodeEdits.add(
                                                names.get(), NodeSpec.of(hardware.get()), switches.get()))),
                        () -> new Focus.Nodes(names.get()));
    }

    private static String seriesOf(String names) {
        return NUMBERS.split(names.strip(), 2)[0];
    }

    public void move() {
        Form form = Form.forSheet();
        Field<List<String>> switches = form.text(
                "node-switches", "Spread over", "", "switches, as leaf[1-4]", text -> Inputs.names("switch", text));
        Field<String> adapter =
                form.text("node-adapter", "As a further adapter", "", "its name; empty moves the nodes");
        List<String> nodes = context.model().highlightedNames();
        new EditSheet(context, "Cable " + Words.count(nodes.size(), "node") + " to switches", "Apply", form)
                .show(
                        () -> {
                            if (adapter.get().isEmpty()) {
                                return withMissing(switches.get(), CablingEdits.move(nodes, switches.get()));
                            }
                            if (switches.get().size() > 1) {
                                throw new Refusal("a further adapter goes to one switch");
                            }
                            return withMissing(
                                    switches.get(),
                                    CablingEdits.addAdapter(
                                            nodes, switches.get().get(0), adapter.get()));
                        },
                        context.model()::focus);
    }

    public void rename() {
        List<String> nodes = context.model().highlightedNames();
        EditSheet.askNames(context, "Rename", "node", nodes, names -> NodeEdits.rename(nodes, names), Focus.Nodes::new);
    }

    public void duplicate() {
        List<String> nodes = context.model().highlightedNames();
        List<String> suggested = NodeEdits.nextNames(context.cluster().nodes().names(), nodes);
        EditSheet.askNames(
                context, "Duplicate", "node", suggested, names -> NodeEdits.duplicate(nodes, names), Focus.Nodes::new);
    }

    public void delete() {
        List<String> nodes = context.model().highlightedNames();
        EditSheet.confirm(context, "Delete " + Words.count(nodes.size(), "node") + "?", NodeEdits.delete(nodes));
    }

    private Edit withMissing(List<String> switches, Edit edit) {
        List<String> missing = switches.stream()
                .filter(name -> !context.cluster().wiring().has(name))
                .distinct()
                .toList();
        return missing.isEmpty()
                ? edit
                : Edit.all(edit.description(), List.of(SwitchEdits.add(missing, Map.of()), edit));
    }
}
