package org.placewright.model.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.fabric.Directors;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Draining, failing and resuming, none of which changes the design. A drain changes only what is in use, so that taking it
 * back resumes nothing else.
 */
public final class HealthEdits {
    /** What can be done to a node or to a part of the fabric. */
    public enum Change {
        DRAIN(Health.DRAINED),
        FAIL(Health.DOWN),
        RESUME(Health.UP);

        private final Health health;

        Change(Health health) {
            this.health = health;
        }

        private String title() {
            return Words.capitalised(Words.of(this));
        }
    }

    private HealthEdits() {}

    /** A dead adapter outlasts its node's drain or failure, and needs a resume of its own. */
    public static Edit ofNodes(Change change, List<String> names, String reason) {
        return new Edit(change.title() + " " + Edit.nodesLabel(names), cluster -> {
            NodeSet nodes = MemberEdits.requireNodes(cluster, names);
            Cluster explicit = withAdaptersAsOutages(cluster, change == Change.RESUME ? NodeSet.EMPTY : nodes);
            Cluster changed = explicit.withNodes(explicit.nodes()
                    .changed(
                            nodes,
                            spec -> change == Change.DRAIN
                                            && !spec.condition().health().takesJobs()
                                    ? spec
                                    : spec.withTransient(
                                            change == Change.RESUME
                                                    ? Condition.UP
                                                    : new Condition(change.health, reason))));
            return withAdaptersAsStates(changed);
        });
    }

    /** Its nodes and its switches. */
    public static Edit ofRack(Change change, String rack, String reason) {
        return new Edit(change.title() + " rack " + rack, cluster -> {
            List<String> things = cluster.racks()
                    .contents()
                    .getOrDefault(cluster.racks().require(rack).name(), List.of());
            Map<String, List<String>> chips = Directors.of(cluster.wiring());
            return Edit.all(
                            "",
                            List.of(
                                    ofNodes(
                                            change,
                                            things.stream()
                                                    .filter(cluster.nodes()::has)
                                                    .toList(),
                                            reason),
                                    ofParts(
                                            change,
                                            things.stream()
                                                    .flatMap(
                                                            thing -> chips.getOrDefault(thing, List.of(thing)).stream())
                                                    .filter(cluster.wiring()::has)
                                                    .<Outage.Part>map(Outage.OfSwitch::new)
                                                    .toList(),
                                            reason)))
                    .applyTo(cluster);
        });
    }

    public static Edit ofAdapters(Change change, List<String> names, String reason) {
        Edit parts = ofParts(
                change, names.stream().<Outage.Part>map(Outage.OfAdapter::new).toList(), reason);
        return new Edit(
                change.title() + " the fabric adapter of " + Edit.nodesLabel(names),
                cluster -> withAdaptersAsStates(
                        parts.applyTo(withAdaptersAsOutages(cluster, MemberEdits.requireNodes(cluster, names)))));
    }

    public static Edit ofParts(Change change, List<Outage.Part> parts, String reason) {
        return new Edit(
                change.title() + " "
                        + Words.some(parts.stream().map(Object::toString).toList(), 2),
                cluster -> {
                    Map<Outage.Part, Outage> outages = new HashMap<>();
                    cluster.outages().forEach(outage -> outages.put(outage.part(), outage));
                    for (Outage.Part part : parts) {
                        if (part instanceof Outage.OfSwitch owner) {
                            cluster.wiring().require(owner.name());
                        }
                        if (!part.existsIn(cluster)) {
                            throw new Refusal("there is no " + part);
                        }
                        outages.compute(
                                part,
                                (key, old) -> change == Change.RESUME
                                        ? null
                                        : change == Change.DRAIN && old != null
                                                ? old
                                                : new Outage(part, new Condition(change.health, reason)));
                    }
                    return cluster.withTransientOutages(List.copyOf(outages.values()));
                });
    }

    private static Cluster withAdaptersAsOutages(Cluster cluster, NodeSet among) {
        NodeSet dead = among.filter(node -> cluster.nodes().get(node).health() == Health.NO_FABRIC);
        return cluster.withNodes(cluster.nodes().changed(dead, spec -> spec.withTransient(Condition.UP)))
                .withTransientOutages(Stream.concat(
                                cluster.outages().stream(),
                                cluster.nodes().stream(dead)
                                        .map(node -> new Outage(
                                                new Outage.OfAdapter(node.name()),
                                                new Condition(
                                                        Health.DOWN,
                                                        node.spec().condition().reason()))))
                        .toList());
    }

    private static Cluster withAdaptersAsStates(Cluster cluster) {
        Map<String, List<String>> byReason = new HashMap<>();
        List<Outage> rest = new ArrayList<>();
        for (Outage outage : cluster.outages()) {
            if (outage.isDown()
                    && outage.part() instanceof Outage.OfAdapter adapter
                    && cluster.nodes()
                                    .get(cluster.nodes().indexOf(adapter.node()))
                                    .health()
                            == Health.UP) {
                byReason.computeIfAbsent(outage.condition().reason(), reason -> new ArrayList<>())
                        .add(adapter.node());
            } else {
                rest.add(outage);
            }
        }
        NodeTable nodes = cluster.nodes();
        for (Map.Entry<String, List<String>> dead : byReason.entrySet()) {
            nodes = nodes.changed(
                    nodes.named(dead.getValue()),
                    spec -> spec.withTransient(new Condition(Health.NO_FABRIC, dead.getKey())));
        }
        return cluster.withNodes(nodes).withTransientOutages(rest);
    }
}
