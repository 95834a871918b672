package org.placewright.model.node;

import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/** What a node hands out to jobs. */
public record Hardware(Resources resources) {
    /** What a selection can compare, beside attributes. */
    public static final List<String> PROPERTIES = ResourceKind.DECLARED.stream()
            .flatMap(kind -> kind.properties().stream())
            .toList();

    public static final int MAX_CORES = ResourceKind.CORES.mostCount();
    public static final Hardware UNKNOWN =
            new Hardware(Resources.of(ResourceKind.DECLARED, ResourceKind::unstatedAmount));

    /** As schedulers describe a node. A memory of 0 is unknown. */
    public Hardware(int cores, long memoryMiB, List<Amount> others) {
        this(Resources.of(Stream.of(ResourceKind.CORES.onNode(cores), ResourceKind.MEMORY.onNode(memoryMiB), others)
                .flatMap(List::stream)
                .toList()));
    }

    public static Hardware of(Collection<ResourceKind> kinds, Function<ResourceKind, List<Amount>> amounts) {
        return new Hardware(Resources.of(
                kinds.stream().flatMap(kind -> amounts.apply(kind).stream()).toList()));
    }

    public static Hardware ofCores(int cores) {
        return UNKNOWN.with(ResourceKind.CORES, cores);
    }

    /** The declared kinds, and any other that some of this hardware has. */
    public static List<ResourceKind> kindsOf(Stream<Hardware> hardware) {
        return Stream.concat(ResourceKind.DECLARED.stream(), hardware.flatMap(one -> one.resources.kinds()))
                .distinct()
                .sorted()
                .toList();
    }

    public int cores() {
        return resources.cores();
    }

    public long memoryMiB() {
        return amount(ResourceKind.MEMORY);
    }

    public long amount(ResourceKind kind) {
        return resources.amount(kind);
    }

    public List<Amount> amounts(ResourceKind kind) {
        return resources.amounts(kind);
    }

    /** Whether it has another amount than a node of which nothing is said. */
    public boolean states(ResourceKind kind) {
        return amount(kind) != kind.unstatedAmount();
    }

    /** As the kind parses it. */
    public String text(ResourceKind kind) {
        return kind.format(amounts(kind));
    }

    public Hardware with(ResourceKind kind, List<Amount> amounts) {
        return new Hardware(resources.with(kind, amounts));
    }

    public Hardware with(ResourceKind kind, long count) {
        return with(kind, kind.onNode(count));
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ").add(ResourceKind.CORES.describe(cores()));
        for (Amount amount : resources.with(ResourceKind.CORES, List.of()).amounts()) {
            text.add(
                    amount.type().isEmpty()
                            ? amount.kind().describe(amount.count())
                            : amount.count() + " x " + amount.type());
        }
        return text.toString();
    }
}
