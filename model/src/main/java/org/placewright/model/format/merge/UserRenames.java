package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Tag;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.rules.RuleRenaming;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.selection.Renaming;
import org.placewright.model.selection.Selection;
import org.placewright.model.wiring.Wiring;

/** Gives what the files say the names that the user has chosen, so that a later change at the site reaches the renamed thing. */
public final class UserRenames {
    private static final List<Selection.Space> SPACES = List.of(
            Selection.Space.NODE,
            Selection.Space.SWITCH,
            Selection.Space.TAG,
            Selection.Space.QUEUE,
            Selection.Space.SET);

    /** For each kind, the present name of everything that has had another. */
    private final Map<Selection.Space, Map<String, String>> present = new EnumMap<>(Selection.Space.class);

    /** The history is every renaming, in order. Only one counts whose old name is free and whose new name is in use. */
    public UserRenames(List<Renaming> history, Cluster mine) {
        for (Selection.Space space : SPACES) {
            Map<String, String> names = new HashMap<>();
            for (Renaming renaming : history) {
                if (renaming.space() == space) {
                    names.replaceAll((old, now) -> renaming.of(space, now));
                    names.putAll(renaming.names());
                }
            }
            names.entrySet().removeIf(name -> has(mine, space, name.getKey()) || !has(mine, space, name.getValue()));
            present.put(space, names);
        }
    }

    public String of(Selection.Space space, String name) {
        return present.getOrDefault(space, Map.of()).getOrDefault(name, name);
    }

    /** The renamings that give a cluster the user's names, except for a name that it uses for something else. */
    private List<Renaming> renamingsOf(Cluster cluster) {
        List<Renaming> renamings = new ArrayList<>();
        present.forEach((space, names) -> {
            Set<String> taken = new HashSet<>();
            Map<String, String> own = new HashMap<>();
            new TreeMap<>(names).forEach((old, now) -> {
                boolean inUse = has(cluster, space, now)
                        || (space == Selection.Space.TAG && cluster.tag(now).isPresent());
                if (has(cluster, space, old) && !inUse && taken.add(now)) {
                    own.put(old, now);
                }
            });
            if (!own.isEmpty()) {
                renamings.add(new Renaming(space, own));
            }
        });
        return renamings;
    }

    /** The part and its manifest under the user's names. */
    PartialCluster applyTo(PartialCluster part) {
        // Rules name nodes and queues that their own files do not define.
        SiteRules rules = RuleRenaming.ofNodes(part.cluster().rules(), node -> List.of(of(Selection.Space.NODE, node)));
        Cluster cluster =
                part.cluster().withRules(RuleRenaming.ofQueues(rules, queue -> of(Selection.Space.QUEUE, queue)));
        ImportManifest manifest = part.manifest();
        for (Renaming renaming : renamingsOf(cluster)) {
            cluster = edit(renaming).applyTo(cluster);
            manifest = manifest.renamed(renaming);
        }
        // Files that only list a node, as partitions do, have no node to rename.
        Map<String, String> listed = new HashMap<>(present.getOrDefault(Selection.Space.NODE, Map.of()));
        if (part.cluster().nodes().size() == 0 && !listed.isEmpty()) {
            cluster = NodeEdits.correct(List.copyOf(listed.keySet()), List.copyOf(listed.values()))
                    .applyTo(cluster);
        }
        return part.with(cluster).with(manifest);
    }

    /** The names that the second wiring has for switches of the first, which are known by their GUID. */
    static Map<String, String> byGuid(Wiring wiring, Wiring known) {
        Map<String, String> names = new HashMap<>();
        known.switches().stream().filter(sw -> !sw.guid().isEmpty()).forEach(sw -> names.put(sw.guid(), sw.name()));
        Map<String, String> renamed = new HashMap<>();
        wiring.switches()
                .forEach(sw -> Optional.ofNullable(names.remove(sw.guid()))
                        .filter(name -> !wiring.has(name))
                        .ifPresent(name -> renamed.put(sw.name(), name)));
        return renamed;
    }

    static Cluster switches(Cluster cluster, Map<String, String> names) {
        return names.isEmpty()
                ? cluster
                : edit(new Renaming(Selection.Space.SWITCH, names)).applyTo(cluster);
    }

    /** Follows the switches that the site has renamed, and then those that the user has. */
    static Versions<Cluster> withSwitchesByGuid(Versions<Cluster> clusters) {
        Map<String, String> atSite =
                byGuid(clusters.base().wiring(), clusters.site().wiring());
        Cluster base = switches(clusters.base(), atSite);
        Wiring own = clusters.mine().wiring();
        atSite.entrySet().removeIf(name -> !own.has(name.getKey()) || own.has(name.getValue()));
        Cluster mine = switches(clusters.mine(), atSite);
        return clusters.withMine(mine)
                .withBase(switches(base, byGuid(base.wiring(), mine.wiring())))
                .withSite(switches(clusters.site(), byGuid(clusters.site().wiring(), mine.wiring())));
    }

    /** The site's tags that the user has made an alias of another, as part of that one. */
    static Versions<Cluster> withAliasesResolved(Versions<Cluster> clusters) {
        Map<String, String> targets = new TreeMap<>();
        clusters.mine().tags().forEach(tag -> tag.aliases().forEach(alias -> targets.put(alias, tag.name())));
        clusters.base().tags().forEach(tag -> tag.aliases().forEach(targets::remove));
        return targets.isEmpty()
                ? clusters
                : clusters.withBase(merged(clusters.base(), targets)).withSite(merged(clusters.site(), targets));
    }

    private static Cluster merged(Cluster cluster, Map<String, String> targets) {
        Cluster result = cluster;
        for (Map.Entry<String, String> target : targets.entrySet()) {
            String alias = target.getKey();
            Optional<Tag> into =
                    result.tag(target.getValue()).filter(tag -> !tag.name().equals(alias));
            if (has(result, Selection.Space.TAG, alias)) {
                result = (into.isEmpty()
                                ? TagEdits.rename(alias, target.getValue())
                                : Edit.all(
                                        "",
                                        List.of(
                                                TagEdits.merge(alias, target.getValue()),
                                                TagEdits.change(
                                                        target.getValue(),
                                                        tag -> tag.withAliases(
                                                                into.get().aliases())))))
                        .applyTo(result);
            }
        }
        return result;
    }

    private static Edit edit(Renaming renaming) {
        List<String> old = List.copyOf(renaming.names().keySet());
        List<String> now = renaming.of(renaming.space(), old);
        Function<BiFunction<String, String, Edit>, Edit> each = rename -> Edit.all(
                "",
                IntStream.range(0, old.size())
                        .mapToObj(at -> rename.apply(old.get(at), now.get(at)))
                        .toList());
        return switch (renaming.space()) {
            case NODE -> NodeEdits.rename(old, now);
            case SWITCH -> SwitchEdits.rename(old, now);
            case TAG -> each.apply(TagEdits::rename);
            case QUEUE -> each.apply(QueueEdits::rename);
            case SET -> each.apply(SetEdits::rename);
            case ANY, STATE -> Edit.all("", List.of());
        };
    }

    private static boolean has(Cluster cluster, Selection.Space space, String name) {
        return switch (space) {
            case NODE -> cluster.nodes().has(name);
            case SWITCH -> cluster.wiring().has(name);
            case TAG -> GroupKind.TAG.find(cluster, name).isPresent();
            case QUEUE -> GroupKind.QUEUE.find(cluster, name).isPresent();
            case SET -> cluster.set(name).isPresent();
            case ANY, STATE -> false;
        };
    }
}
