package org.placewright.model.edit;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Names;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Words;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.placement.SetCompiler;

/** Edits of placement sets. */
public final class SetEdits {
    private SetEdits() {}

    /** Replaces the sets of the usual key. Those of other keys, such as Slurm's blocks, stay. */
    public static Edit replace(SetCompiler.Result compiled) {
        return new Edit("Generate " + Words.count(compiled.sets().size(), "placement set"), cluster -> {
            Set<String> kept = compiled.sets().stream().map(PlacementSet::name).collect(Collectors.toSet());
            String rules = Stream.of(cluster.tags(), cluster.queues(), cluster.sets())
                    .flatMap(List::stream)
                    .map(NodeGroup::members)
                    .flatMap(members -> members instanceof Members.Rule rule
                            ? Stream.of(rule.selection().toString())
                            : Stream.empty())
                    .collect(Collectors.joining(" "));
            Cluster freed = cluster;
            for (PlacementSet old : cluster.setsWithKey(PlacementSet.USUAL_KEY)) {
                freed = !kept.contains(old.name()) && rules.contains(old.name())
                        ? freed.withGroups(Memberlists.withoutReferences(freed, old))
                        : freed;
            }
            return freed.withSets(Stream.concat(
                            freed.sets().stream().filter(set -> !set.key().equals(PlacementSet.USUAL_KEY)),
                            compiled.sets().stream())
                    .toList());
        });
    }

    /** With every switch and every nested group, or with as many sets as there are now if that is more. */
    public static Edit generate() {
        return new Edit("Generate the placement sets", cluster -> {
            SetCompiler compiler = new SetCompiler(cluster, Fabric.of(cluster));
            return replace(compiler.within(Math.max(
                            compiler.usualBudget(),
                            cluster.setsWithKey(PlacementSet.USUAL_KEY).size())))
                    .applyTo(cluster);
        });
    }

    public static Edit delete(String name) {
        return new Edit("Delete set " + name, cluster -> {
            PlacementSet set = cluster.set(name)
                    .orElseThrow(() -> Names.unknown(
                            "placement set",
                            name,
                            cluster.sets().stream().map(PlacementSet::name).toList()));
            Cluster freed = cluster.withGroups(Memberlists.withoutReferences(cluster, set));
            return freed.withSets(freed.sets().stream()
                    .filter(other -> !other.name().equals(name))
                    .toList());
        });
    }
}
