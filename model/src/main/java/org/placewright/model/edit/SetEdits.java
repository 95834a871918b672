package org.placewright.model.edit;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.GeneratedSets;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Rules;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.placement.SetCompiler;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Edits of placement sets. */
public final class SetEdits {
    private SetEdits() {}

    /** Replaces the sets of the default key. Those of other keys, such as Slurm's blocks, stay. */
    public static Edit replace(SetCompiler.Result compiled) {
        return new Edit(
                "Generate " + Words.count(compiled.sets().size(), "placement set"),
                cluster -> FollowingSets.put(
                        cluster,
                        old -> old.key().equals(PlacementSet.DEFAULT_KEY),
                        compiled.sets(),
                        new GeneratedSets(
                                compiled.sets().stream().map(PlacementSet::name).collect(Collectors.toSet()),
                                compiled.budget())));
    }

    /** With every switch and every nested group, or with as many sets as there are now if that is more. */
    public static Edit generate(Fabric known) {
        return new Edit("Generate the placement sets", cluster -> {
            SetCompiler compiler = new SetCompiler(cluster, known.updatedFor(cluster));
            return replace(compiler.within(Math.max(
                            compiler.defaultBudget(),
                            cluster.setsWithKey(PlacementSet.DEFAULT_KEY).size())))
                    .applyTo(cluster);
        });
    }

    public static Edit create(PlacementSet set) {
        return new Edit(
                "Create set " + set.name(),
                cluster -> MemberEdits.checkRule(
                        cluster.withSets(Stream.concat(cluster.sets().stream(), Stream.of(set))
                                .toList()),
                        set));
    }

    /** The change must keep the name. */
    public static Edit change(String name, UnaryOperator<PlacementSet> change) {
        return new Edit("Change set " + name, cluster -> put(cluster, change.apply(cluster.requireSet(name))));
    }

    /** Creates the set if there is none. */
    public static Edit addNodes(String name, List<String> nodes) {
        return new Edit("Add " + Words.count(nodes.size(), "node") + " to set " + name, cluster -> {
            MemberEdits.requireNodes(cluster, nodes);
            PlacementSet set = cluster.set(name).orElseGet(() -> PlacementSet.of(name, Members.NONE));
            return put(cluster, set.withMembers(MemberEdits.with(set, nodes)));
        });
    }

    public static Edit removeNodes(String name, List<String> nodes) {
        return new Edit(
                "Take " + Words.count(nodes.size(), "node") + " out of set " + name,
                change(name, set -> set.withMembers(MemberEdits.without(set, nodes)))
                        .change());
    }

    /** The outer set, which is created if need be, follows the inner ones from then on. */
    public static Edit nest(String outer, List<String> inner) {
        return new Edit("Nest " + Words.some(inner, 3) + " in set " + outer, cluster -> {
            List<PlacementSet> parts = inner.stream().map(cluster::requireSet).toList();
            if (parts.isEmpty()) {
                throw new Refusal("name at least one set to nest");
            }
            PlacementSet set = cluster.set(outer)
                    .orElseGet(() ->
                            new PlacementSet(outer, Members.NONE, parts.get(0).key()));
            Stream<Selection> own = Stream.of(set.members())
                    .filter(members -> !members.equals(Members.NONE))
                    .map(MemberEdits::asSelection);
            List<NodeGroup> nested = Rules.usedBy(cluster, set);
            return put(
                    cluster,
                    set.withMembers(new Members.Rule(Selection.anyOf(Stream.concat(
                                    own,
                                    parts.stream()
                                            .filter(part -> !nested.contains(part))
                                            .map(PlacementSet::selection))
                            .distinct()
                            .toList()))));
        });
    }

    public static Edit rename(String name, String newName) {
        return new Edit("Rename set " + name + " to " + newName, cluster -> {
                    PlacementSet old = cluster.requireSet(name);
                    PlacementSet renamed = new PlacementSet(newName, old.members(), old.key());
                    Cluster redirected = PassthroughEdits.ofSet(
                            cluster.withGroups(MemberEdits.redirect(cluster, old, any -> renamed.selection())),
                            old,
                            Optional.of(renamed));
                    return redirected.withSets(MemberEdits.replaced(
                            redirected.sets(),
                            set -> set.name().equals(name),
                            new PlacementSet(
                                    newName, redirected.requireSet(name).members(), old.key())));
                })
                .renaming(Selection.Space.SET, List.of(name), List.of(newName));
    }

    public static Edit delete(String name) {
        return new Edit("Delete set " + name, cluster -> {
            Cluster freed = cluster.withGroups(MemberEdits.withoutReferences(cluster, cluster.requireSet(name)));
            return PassthroughEdits.ofSet(freed, cluster.requireSet(name), Optional.empty())
                    .withSets(freed.sets().stream()
                            .filter(other -> !other.name().equals(name))
                            .toList());
        });
    }

    private static Cluster put(Cluster cluster, PlacementSet set) {
        return MemberEdits.checkRule(
                cluster.withSets(
                        MemberEdits.replaced(cluster.sets(), old -> old.name().equals(set.name()), set)),
                set);
    }
}
