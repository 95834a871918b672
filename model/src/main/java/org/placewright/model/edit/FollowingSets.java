package org.placewright.model.edit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.GeneratedSets;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Rules;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.placement.SetCompiler;

/** Keeps generated placement sets in step with the fabric. Once one has been changed by hand, it stays as it is. */
public final class FollowingSets {
    private FollowingSets() {}

    static Cluster after(Cluster before, Cluster after) {
        GeneratedSets generated = after.drawing().generatedSets();
        if (generated.names().isEmpty() || !generated.equals(before.drawing().generatedSets())) {
            return after;
        }
        boolean isSameFabric =
                before.wiring().equals(after.wiring()) && before.nodes().sameIndexes(after.nodes());
        if (!isSameFabric) {
            return regenerated(after, generated);
        }
        return before.sets().equals(after.sets()) ? after : withoutEdited(before, after);
    }

    /** The later cluster, in which the sets that have changed count as drawn by hand. */
    public static Cluster withoutEdited(Cluster before, Cluster after) {
        GeneratedSets generated = after.drawing().generatedSets();
        Set<String> names = generated.names().stream()
                .filter(name -> after.set(name).isEmpty() || after.set(name).equals(before.set(name)))
                .collect(Collectors.toSet());
        boolean anyLeft = names.stream().map(after::set).anyMatch(Optional::isPresent);
        return after.withDrawing(after.drawing()
                .withGeneratedSets(anyLeft ? new GeneratedSets(names, generated.budget()) : GeneratedSets.NONE));
    }

    private static Cluster regenerated(Cluster cluster, GeneratedSets generated) {
        Set<String> deleted = generated.names().stream()
                .filter(name -> cluster.set(name).isEmpty())
                .collect(Collectors.toSet());
        List<PlacementSet> sets = compiled(cluster, generated).stream()
                .filter(set -> generated.names().contains(set.name())
                        ? !deleted.contains(set.name())
                        : cluster.set(set.name()).isEmpty())
                .toList();
        return put(
                cluster,
                old -> generated.names().contains(old.name()),
                sets,
                new GeneratedSets(
                        Stream.concat(deleted.stream(), sets.stream().map(PlacementSet::name))
                                .collect(Collectors.toSet()),
                        generated.budget()));
    }

    private static List<PlacementSet> compiled(Cluster cluster, GeneratedSets generated) {
        if (cluster.wiring().switches().stream()
                .flatMap(sw -> sw.attachments().stream())
                .noneMatch(cable -> cluster.nodes().has(cable.node()))) {
            return List.of();
        }
        SetCompiler compiler = new SetCompiler(cluster, Fabric.of(cluster));
        return compiler.within(generated.budget().orElseGet(compiler::defaultBudget))
                .sets();
    }

    /** A rule that names a set which goes gets its nodes instead. */
    static Cluster put(
            Cluster cluster, Predicate<PlacementSet> replaced, List<PlacementSet> sets, GeneratedSets generated) {
        Set<String> names = sets.stream().map(PlacementSet::name).collect(Collectors.toSet());
        Cluster freed = cluster;
        for (NodeGroup used : cluster.groups()
                .all()
                .flatMap(user -> Rules.usedBy(cluster, user).stream())
                .distinct()
                .toList()) {
            if (used instanceof PlacementSet old && replaced.test(old) && !names.contains(old.name())) {
                freed = freed.withGroups(MemberEdits.withoutReferences(freed, old));
            }
        }
        return freed.withSets(Stream.concat(freed.sets().stream().filter(replaced.negate()), sets.stream())
                        .toList())
                .withDrawing(freed.drawing().withGeneratedSets(generated));
    }
}
