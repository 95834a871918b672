package org.placewright.model.format.merge;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.Difference;
import org.placewright.model.check.LeafMatch;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.format.exchange.FabricMerge;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.text.HostList;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Decides which switches a merge keeps, and whether the files' fabric counts at all, and then has the cables merged. */
final class FabricUpdate {
    private final List<PartialCluster> parts;
    private final Conflicts conflicts;
    private final ImportMessages messages;

    /** The parts are those of the site's version. */
    FabricUpdate(List<PartialCluster> parts, Conflicts conflicts, ImportMessages messages) {
        this.parts = parts;
        this.conflicts = conflicts;
        this.messages = messages;
    }

    /** The versions, with the merged wiring in the user's. */
    Versions<Cluster> applyTo(Versions<Cluster> clusters) {
        Versions<Wiring> wirings = clusters.map(Cluster::wiring);
        if (wirings.site().equals(wirings.base())) {
            return clusters;
        }
        boolean sharesBase = wirings.base().names().stream().anyMatch(wirings.mine()::has) && !isOutranked(wirings);
        Versions<Wiring> settled =
                sharesBase ? withoutDeleted(wirings) : withAssumedBase(wirings.withBase(Wiring.NONE));
        Set<String> gone = settled.base().names().stream()
                .filter(name -> !settled.site().has(name) && settled.mine().has(name))
                .collect(Collectors.toSet());
        noteEdited(settled, gone);
        Wiring merged = WiringParts.withoutSwitches(
                sharesBase ? WiringMerge.of(settled, conflicts) : WiringMerge.ofFirstDescription(settled, conflicts),
                gone);
        Cluster mine = gone.isEmpty()
                ? clusters.mine()
                : SwitchEdits.delete(List.copyOf(gone)).applyTo(clusters.mine());
        return clusters.withMine(mine.withWiring(merged));
    }

    /** Real cabling outranks a scheduler's topology, unless it is that topology with some cables added. */
    private static boolean isOutranked(Versions<Wiring> wirings) {
        return wirings.mine().isCabling()
                && !wirings.site().isCabling()
                && !wirings.base().isCabling()
                && wirings.mine().links().stream().noneMatch(link -> link.kind() == Link.Kind.PARENT)
                && (!wirings.base().links().isEmpty() || wirings.otherSources().isCabling());
    }

    /** A switch that the user deleted comes back only if the site has put a cable in it. */
    private Versions<Wiring> withoutDeleted(Versions<Wiring> wirings) {
        Set<String> grown = withNewCables(wirings.site(), wirings.base());
        Set<String> deleted = wirings.base().names().stream()
                .filter(name -> !wirings.mine().has(name))
                .collect(Collectors.toSet());
        List<String> restored = deleted.stream().filter(grown::contains).toList();
        if (!restored.isEmpty()) {
            conflicts.add(Conflict.ofWhole(Difference.Area.SWITCH, restored, Conflict.DELETED, Conflict.CHANGED));
        }
        Wiring base = WiringParts.withoutSwitches(wirings.base(), deleted);
        restored.forEach(deleted::remove);
        return wirings.withBase(base).withSite(WiringParts.withoutSwitches(wirings.site(), deleted));
    }

    /**
     * Without a base version, a whole fabric replaces those that it overlaps, and a few cables replace only the cables
     * of the same ends.
     */
    private Versions<Wiring> withAssumedBase(Versions<Wiring> wirings) {
        Wiring mine = wirings.mine();
        Wiring others = FabricMerge.without(mine, FabricMerge.overlapWith(wirings.site()));
        Wiring overlapped = WiringParts.withoutSwitches(mine, Set.copyOf(others.names()));
        List<PartialCluster> sources = parts.stream()
                .filter(part -> !part.cluster().wiring().switches().isEmpty())
                .toList();
        boolean describesWhole = sources.stream()
                .anyMatch(part -> part.family().isScheduler() || part.family() == FormatFamily.FABRIC_SCAN);
        if (describesWhole && overlapped.isCabling() && !wirings.site().isCabling()) {
            List<String> misplaced = LeafMatch.misplacedNodes(wirings.site(), mine);
            if (!misplaced.isEmpty()) {
                messages.warn("the cluster's cabling outranks the topology in "
                        + sources.get(0).source() + "; they disagree on " + HostList.brief(misplaced));
            }
            return wirings.withSite(FabricMerge.without(wirings.site(), FabricMerge.overlapWith(mine)));
        }
        Set<String> attached = WiringMerge.cablesByNode(wirings.site()).keySet();
        boolean coversAll = attached.containsAll(
                        WiringMerge.cablesByNode(overlapped).keySet())
                && (overlapped.links().isEmpty() || !wirings.site().links().isEmpty())
                && (wirings.site().isCabling() || !overlapped.isCabling());
        boolean whole = sources.stream().allMatch(part -> part.manifest().complete()) && (describesWhole || coversAll);
        Wiring site = wirings.site()
                .withSwitches(wirings.site().switches().stream()
                        .map(sw -> mine.has(sw.name())
                                        && !mine.require(sw.name())
                                                .description()
                                                .isEmpty()
                                ? sw.withDescription(mine.require(sw.name()).description())
                                : sw)
                        .toList());
        return wirings.withSite(site).withBase(whole ? overlapped : Wiring.NONE);
    }

    private void noteEdited(Versions<Wiring> wirings, Set<String> gone) {
        Set<String> grown = withNewCables(wirings.mine(), wirings.base());
        List<String> edited = gone.stream()
                .filter(name -> grown.contains(name)
                        || !wirings.mine()
                                .require(name)
                                .description()
                                .equals(wirings.base().require(name).description()))
                .toList();
        if (!edited.isEmpty()) {
            conflicts.add(Conflict.ofWhole(Difference.Area.SWITCH, edited, Conflict.CHANGED, Conflict.DELETED));
        }
    }

    private static Set<String> withNewCables(Wiring now, Wiring before) {
        Set<Link> known = new HashSet<>(before.links());
        return Stream.concat(
                        now.links().stream()
                                .filter(link -> !known.contains(link))
                                .flatMap(link -> Stream.of(link.from(), link.to())),
                        now.switches().stream()
                                .filter(sw -> before.has(sw.name())
                                        && !new HashSet<>(before.require(sw.name())
                                                        .attachments())
                                                .containsAll(sw.attachments()))
                                .map(Switch::name))
                .collect(Collectors.toSet());
    }
}
