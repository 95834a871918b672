package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.check.Difference;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfModel;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportMerge;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;

/** Merges the settings of nodes, once for each combination of versions, so like nodes cost little. */
final class NodeMerge {
    private record Input(Versions<NodeSpec> specs, StatedSettings.Of statedSettings) {}

    private NodeMerge() {}

    /** Every node of the user's version and of the site's. */
    static NodeTable of(Versions<NodeTable> tables, StatedSettings statedSettings, Conflicts conflicts) {
        Map<Input, Field.Merged<NodeSpec>> known = new HashMap<>();
        List<Node> nodes = new ArrayList<>(tables.mine().list());
        for (Node node : tables.site().list()) {
            int at = tables.mine().indexOf(node.name());
            if (at < 0) {
                nodes.add(node);
                continue;
            }
            Field.Merged<NodeSpec> merged = known.computeIfAbsent(
                    new Input(
                            tables.map(table -> specOf(table, node.name())),
                            statedSettings.of(FileScope.Subject.NODES, node.name())),
                    NodeMerge::merge);
            nodes.set(at, new Node(node.name(), merged.value()));
            conflicts.add(Difference.Area.NODE, List.of(node.name()), merged.clashes());
        }
        return nodes.equals(tables.mine().list()) ? tables.mine() : new NodeTable(nodes);
    }

    static NodeSpec specOf(NodeTable table, String name) {
        int at = table.indexOf(name);
        return at < 0 ? NodeSpec.UNKNOWN : table.get(at).spec();
    }

    private static Field.Merged<NodeSpec> merge(Input input) {
        StatedSettings.Of statedSettings = input.statedSettings();
        Versions<NodeSpec> specs = withKnownModels(input.specs(), statedSettings);
        Field.Merged<NodeSpec> merged = Field.merge(Fields.ofNode(specs), specs, NodeSpec.UNKNOWN, statedSettings);
        NodeSpec spec = merged.value();
        boolean followsDesign = !specs.mine().hasTransientState()
                && !specs.site().hasTransientState()
                && !statedSettings.now().has(FieldKey.Plain.STATE);
        return new Field.Merged<>(
                followsDesign ? spec.withTransient(spec.designed()) : spec,
                merged.clashes().stream().distinct().toList());
    }

    /** The same devices keep a type and a memory that the files do not cover. */
    private static Versions<NodeSpec> withKnownModels(Versions<NodeSpec> specs, StatedSettings.Of statedSettings) {
        Hardware site = specs.site().hardware();
        for (ResourceKind kind : ResourceKind.devices()) {
            if (site.states(kind)
                    && !statedSettings.before().has(new OfResource(kind))
                    && !statedSettings.now().has(new OfModel(kind))) {
                site = site.with(
                        kind,
                        ImportMerge.overlaid(specs.mine(), specs.site())
                                .hardware()
                                .amounts(kind));
            }
        }
        return specs.withSite(specs.site().withHardware(site));
    }
}
