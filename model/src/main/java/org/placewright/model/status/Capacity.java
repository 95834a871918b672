package org.placewright.model.status;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Words;

/**
 * How much the cluster has of nodes or of one resource, as used, free and out of use. As in Slurm's own figures, what a job
 * still holds on a draining node is used, and what is idle in a reservation is free.
 *
 * @param kind empty for the nodes themselves
 */
public record Capacity(
        String title,
        Optional<ResourceKind> kind,
        OptionalLong total,
        NodeSet nodes,
        Map<Capacity.Use, Capacity.Part> parts) {
    public enum Use {
        USED,
        FREE,
        OUT_OF_USE
    }

    /** An amount, which may not be known, and the nodes that it lies on. */
    public record Part(OptionalLong amount, NodeSet nodes) {}

    /** The nodes first, and then each resource that the cluster has, with devices by their type. */
    public static List<Capacity> of(NodeTable nodes, Availability availability) {
        NodeUsage usage = availability.usage();
        NodeSet out = nodes.having(spec -> !spec.condition().takesJobs());
        NodeSet unused = nodes.all().minus(usage.busy());
        Function<NodeSet, Part> counted = set -> new Part(
                set.intersects(usage.unknown()) ? OptionalLong.empty() : OptionalLong.of(set.size()),
                set.minus(usage.unknown()));
        List<Capacity> all = new ArrayList<>(List.of(new Capacity(
                "Nodes",
                Optional.empty(),
                OptionalLong.of(nodes.size()),
                nodes.all(),
                Map.of(
                        Use.USED,
                        counted.apply(usage.busy().or(usage.unknown())),
                        Use.FREE,
                        counted.apply(unused.minus(out)),
                        Use.OUT_OF_USE,
                        counted.apply(unused.and(out))))));

        for (ResourceKind kind : ResourceKind.DECLARED) {
            if (kind.hasTypes()) {
                Map<String, Supply> ofOut = availability.byType(kind, out);
                availability
                        .byType(kind, nodes.all())
                        .forEach((type, supply) -> all.add(new Resource(nodes, usage, kind, Optional.of(type))
                                .capacity(supply, Optional.ofNullable(ofOut.get(type)), out)));
            } else {
                all.add(new Resource(nodes, usage, kind, Optional.empty())
                        .capacity(availability.of(kind, nodes.all()), Optional.of(availability.of(kind, out)), out));
            }
        }
        return all;
    }

    public Part part(Use use) {
        return Objects.requireNonNull(parts.get(use));
    }

    /** As a figure under its title. */
    public String text(OptionalLong amount) {
        return kind.map(own -> own.figure(amount)).orElseGet(() -> Words.orUnknown(amount, Words::number));
    }

    /** Empty if it is not known. */
    public OptionalDouble share(Use use) {
        OptionalLong amount = part(use).amount;
        return amount.isEmpty() || total.orElse(0) == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of((double) amount.getAsLong() / (double) total.getAsLong());
    }

    private record Resource(NodeTable nodes, NodeUsage usage, ResourceKind kind, Optional<String> type) {
        Capacity capacity(Supply all, Optional<Supply> ofOut, NodeSet out) {
            NodeSet having = kind.mayBeUnknown() ? nodes.all() : nodes.having(spec -> has(spec.hardware()) > 0);
            NodeSet withSomeLeft = having.filter(node -> has(nodes.get(node).hardware()) > uses(node));
            OptionalLong lost = ofOut.map(supply -> supply.total().isEmpty()
                                    || supply.used().isEmpty()
                            ? OptionalLong.empty()
                            : OptionalLong.of(Math.max(
                                    0,
                                    supply.total().getAsLong() - supply.used().getAsLong())))
                    .orElse(OptionalLong.of(0));
            return new Capacity(
                    type.filter(name -> !name.isEmpty())
                            .map(name -> name + " " + kind.label())
                            .orElse(kind.title()),
                    Optional.of(kind),
                    all.total(),
                    having,
                    Map.of(
                            Use.USED, new Part(all.used(), having.filter(node -> uses(node) > 0)),
                            Use.FREE, new Part(all.idle(), withSomeLeft.minus(out)),
                            Use.OUT_OF_USE, new Part(lost, withSomeLeft.and(out))));
        }

        private long has(Hardware hardware) {
            return type.isEmpty()
                    ? hardware.amount(kind)
                    : hardware.amounts(kind).stream()
                            .filter(amount -> amount.type().equals(type.get()))
                            .mapToLong(Amount::count)
                            .sum();
        }

        private long uses(int node) {
            Hardware hardware = nodes.get(node).hardware();
            return type.isEmpty() || has(hardware) == hardware.amount(kind)
                    ? usage.amount(kind, node)
                    : usage.amount(kind, type.get(), node);
        }
    }
}
