package org.placewright.model.format.htcondor;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.exchange.Notes;

/** A slot has one scheduling group, so of sets that overlap the smallest are taken. With no sets, each leaf switch is a group. */
record SchedulingGroups(Cluster cluster, Notes notes) {
    /** Each node's group; empty for none. */
    String[] byNode() {
        Map<String, NodeSet> candidates = new LinkedHashMap<>();
        if (cluster.sets().isEmpty()) {
            cluster.wiring()
                    .switches()
                    .forEach(leaf -> candidates.put(leaf.name(), cluster.nodes().named(leaf.nodeNames())));
        } else {
            cluster.sets().stream()
                    .sorted(Comparator.comparingInt(set -> cluster.members(set).size()))
                    .forEach(set -> candidates.put(set.name(), cluster.members(set)));
            cluster.sets().stream()
                    .filter(set -> !set.key().equals(CondorReader.SET_KEY))
                    .forEach(set -> notes.add("a scheduling group has no key", set.name()));
        }
        LegalNames names = new LegalNames(candidates.keySet(), LegalNames.Rule.allowing("A-Za-z0-9._=:+-"));
        String[] groups = new String[cluster.nodes().size()];
        Arrays.fill(groups, "");
        candidates.forEach((name, nodes) -> {
            if (cluster.sets().isEmpty()
                    || (!nodes.isEmpty() && nodes.stream().allMatch(node -> groups[node].isEmpty()))) {
                nodes.stream().filter(node -> groups[node].isEmpty()).forEach(node -> groups[node] = names.of(name));
            } else {
                notes.add(
                        "a machine has one scheduling group, so sets that are empty or overlap a smaller one are left out",
                        name);
            }
        });
        if (cluster.sets().isEmpty() && !candidates.isEmpty()) {
            notes.add("each leaf switch is a scheduling group, and reads back as a placement set");
        } else {
            names.report("set", notes);
        }
        return groups;
    }
}
