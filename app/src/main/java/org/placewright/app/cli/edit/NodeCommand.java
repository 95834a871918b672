package org.placewright.app.cli.edit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.HardwareOptions;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.NodeTypeEdits;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "node",
        description = "Edit nodes.",
        customSynopsis = {
            "placewright node CLUSTER add HOSTLIST [--switch SWITCHES] [OPTIONS]",
                    "       placewright node CLUSTER set SELECTION [OPTIONS]",
                    "       placewright node CLUSTER remove SELECTION",
            "       placewright node CLUSTER rename SELECTION HOSTLIST",
                    "       placewright node CLUSTER duplicate SELECTION [HOSTLIST]",
                    "       placewright node CLUSTER move SELECTION SWITCHES",
            "       placewright node CLUSTER attach SELECTION SWITCH ADAPTER",
                    "       placewright node CLUSTER detach SELECTION [SWITCHES]"
        },
        footer = {
            "Examples:",
            "  placewright node site.yaml add 'cn[0001-2000]' --type compute --switch 'leaf[1-50]'",
            "  placewright node site.yaml set 'cn[0001-0100]' --attribute disk=2TB"
        })
public final class NodeCommand extends EditCommand {
    private static final Set<String> SETTINGS = Stream.concat(
                    HardwareOptions.names(),
                    Stream.of("--type", "--setting", "--attribute", "--state", "--reason", "--switch"))
            .collect(Collectors.toUnmodifiableSet());

    @Option(names = "--type", paramLabel = "TYPE", description = "Give the nodes the hardware of this node type.")
    @Nullable
    String type;

    @Mixin
    HardwareOptions hardware;

    @Mixin
    SchedulerSettingOptions settings;

    @Option(
            names = "--attribute",
            paramLabel = "NAME=VALUE",
            description = "A typed attribute; an empty value removes it.")
    Map<String, String> attributes = new LinkedHashMap<>();

    @Option(names = "--state", description = "up, no-fabric, drained or down.")
    @Nullable
    Health state;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why the nodes are in that state.")
    @Nullable
    String reason;

    @Option(names = "--switch", paramLabel = "SWITCHES", description = "Spread the nodes evenly over these switches.")
    String switches = "";

    @Override
    List<Verb> verbs() {
        return List.of(
                new Verb("add HOSTLIST", SETTINGS, this::add),
                new Verb("set SELECTION", SETTINGS, this::set),
                new Verb("remove SELECTION", cluster -> NodeEdits.delete(selected(cluster, 0))),
                new Verb(
                        "rename SELECTION HOSTLIST",
                        cluster -> NodeEdits.rename(inGivenOrder(cluster), HostList.expand(operand(1)))),
                new Verb(
                        "duplicate SELECTION [HOSTLIST]",
                        cluster -> NodeEdits.duplicate(
                                inGivenOrder(cluster),
                                operands.size() > 1
                                        ? HostList.expand(operand(1))
                                        : NodeEdits.nextNames(cluster.nodes().names(), inGivenOrder(cluster)))),
                new Verb(
                        "move SELECTION SWITCHES",
                        cluster -> CablingEdits.move(selected(cluster, 0), HostList.expand(operand(1)))),
                new Verb(
                        "attach SELECTION SWITCH ADAPTER",
                        cluster -> CablingEdits.addAdapter(selected(cluster, 0), operand(1), operand(2))),
                new Verb("detach SELECTION [SWITCHES]", this::detach));
    }

    private Edit add(Cluster cluster) {
        FoldedNames names = HostList.parse(operand(0));
        NodeTable.checkSize((long) cluster.nodes().size() + names.size());
        Edit add = NodeEdits.add(names.expand(), NodeSpec.UNKNOWN, HostList.expand(switches));
        return Edit.all(add.description(), List.of(add, configure(names.expand())));
    }

    private Edit set(Cluster cluster) {
        List<String> nodes = selected(cluster, 0);
        Edit change = configure(nodes);
        return switches.isEmpty()
                ? change
                : Edit.all(change.description(), List.of(change, CablingEdits.move(nodes, HostList.expand(switches))));
    }

    private Edit configure(List<String> nodes) {
        Edit change = NodeEdits.change("the properties", nodes, this::configured);
        return settings.after(
                type == null
                        ? change
                        : Edit.all(change.description(), List.of(NodeTypeEdits.assign(type, nodes), change)),
                setting -> setting.onNodes(nodes));
    }

    private Edit detach(Cluster cluster) {
        List<String> from = operands.size() > 1
                ? HostList.expand(operand(1))
                : cluster.wiring().names();
        from.forEach(cluster.wiring()::require);
        return CablingEdits.detach(selected(cluster, 0), Set.copyOf(from)::contains);
    }

    /** A plain host list pairs with the new names as it was written, so that {@code b,a} to {@code x,y} means what it says. */
    private List<String> inGivenOrder(Cluster cluster) {
        List<String> sorted = selected(cluster, 0);
        if (Selection.parse(operand(0)) instanceof Selection.Named named
                && named.space() == Selection.Space.ANY
                && cluster.tag(named.name()).isEmpty()
                && !cluster.nodes().has(named.name())) {
            List<String> written = HostList.expand(named.name());
            return written.stream().sorted(NaturalOrder.NAMES).toList().equals(sorted) ? written : sorted;
        }
        return sorted;
    }

    private NodeSpec configured(NodeSpec old) {
        NodeSpec changed = old.withHardware(hardware.applyTo(old.hardware()));
        if (state != null) {
            changed = changed.withCondition(new Condition(state, Objects.requireNonNullElse(reason, "")));
        } else if (reason != null) {
            changed = changed.withReason(reason);
        }
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            changed = changed.withAttribute(
                    attribute.getKey(), attribute.getValue().isEmpty() ? null : Attribute.parse(attribute.getValue()));
        }
        return changed;
    }
}
