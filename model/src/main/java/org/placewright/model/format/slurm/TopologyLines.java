package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.placewright.model.cluster.Link;
import org.placewright.model.cluster.Names;
import org.placewright.model.cluster.Switch;
import org.placewright.model.cluster.Wiring;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.exchange.Draft;

/** The lines of topology.conf. */
final class TopologyLines {
    private final Draft draft;
    private final Map<String, Set<String>> nodesOfSwitch = new LinkedHashMap<>();
    private final Set<Link> links = new LinkedHashSet<>();
    private final Set<String> sources = new LinkedHashSet<>();
    private final List<ConfLine> blocks = new ArrayList<>();
    private boolean hasLinkSpeed;

    TopologyLines(Draft draft) {
        this.draft = draft;
    }

    boolean isEmpty() {
        return nodesOfSwitch.isEmpty() && blocks.isEmpty();
    }

    void add(ConfLine line) {
        if (!line.kind().equals("switchname")) {
            blocks.add(line);
            return;
        }
        String name = line.place().locate(() -> Names.checked("switch", line.subject()));
        if (nodesOfSwitch.containsKey(name)) {
            draft.warn(
                    line.place(),
                    "switch " + Words.quote(name)
                            + " is defined again, which Slurm refuses; the definitions are joined");
        }
        List<String> children = line.hosts("Switches");
        // scontrol prints Level=, and repeats on an upper switch all the nodes below it.
        List<String> nodes = !children.isEmpty() && line.get("Level").isPresent() ? List.of() : line.hosts("Nodes");
        if (children.isEmpty() == nodes.isEmpty()) {
            draft.warn(
                    line.place(),
                    "switch " + Words.quote(name) + " has "
                            + (nodes.isEmpty() ? "neither Nodes= nor Switches=" : "both Nodes= and Switches=")
                            + ", which Slurm refuses");
        }
        nodesOfSwitch.computeIfAbsent(name, key -> new LinkedHashSet<>()).addAll(nodes);
        children.forEach(child -> links.add(Link.parent(name, child)));
        sources.add(line.place().file());
        Set<String> unknown = line.except(Set.of("switchname", "nodes", "switches", "level", "linkspeed"))
                .keySet();
        if (!unknown.isEmpty()) {
            draft.warn(line.place(), "a switch has no setting " + String.join(" or ", unknown) + "; it is ignored");
        }
        hasLinkSpeed |= line.get("LinkSpeed").isPresent();
    }

    void finish() {
        draft.addFabric(
                String.join(" and ", sources),
                Wiring.of(
                        nodesOfSwitch.entrySet().stream()
                                .map(entry -> Switch.of(entry.getKey(), entry.getValue()))
                                .toList(),
                        List.copyOf(links)));
        if (hasLinkSpeed) {
            draft.note("LinkSpeed in topology.conf is not kept; Slurm does not use it");
        }
        if (!blocks.isEmpty()) {
            draft.warn(
                    blocks.get(0).place(),
                    "block topologies are not read, so " + Words.count(blocks.size(), "line", "is", "are")
                            + " left out");
        }
    }
}
