package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Tag;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.exchange.Claim;
import org.placewright.model.format.exchange.Family;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.Merge;
import org.placewright.model.format.exchange.Outline;
import org.placewright.model.format.exchange.Part;
import org.placewright.model.format.exchange.Remarks;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.HostList;

/**
 * Brings a cluster up to date with files. Each family's new files are first laid over what it said before
 * ({@link Restatement}). The difference between the two is then applied to the user's cluster, setting by setting, and where
 * both changed one the site's is taken. What the files state for the first time wins, a default value too.
 */
public final class Reimport {
    /** The parts are what the families that were given now say in all, to be remembered. */
    public record Result(Cluster cluster, List<Part> parts, List<Conflict> conflicts) {}

    private final Cluster mine;
    private final Remarks remarks;
    private final Conflicts conflicts = new Conflicts();
    private final List<Part> restated = new ArrayList<>();

    /** These have the user's names: the given families before and now, and the families that were not given. */
    private final List<Part> before = new ArrayList<>();

    private final List<Part> now = new ArrayList<>();
    private final List<Part> others = new ArrayList<>();
    private final List<Claim> stated = new ArrayList<>();

    private Reimport(Cluster mine, Memory memory, List<Part> fresh, Remarks remarks) {
        this.mine = mine;
        this.remarks = remarks;
        HostNames known = new HostNames(mine.nodes().names());
        Renames renames = new Renames(memory.renamings(), mine);
        UnaryOperator<Part> named = part -> renames.applyTo(part.named(known));
        for (Family family : Family.values()) {
            Optional<Part> earlier = memory.of(family).map(AssumedOutline::addTo);
            Optional<Part> given =
                    fresh.stream().filter(part -> part.family() == family).findFirst();
            if (given.isEmpty()) {
                earlier.map(named).ifPresent(others::add);
                continue;
            }
            Part part = given.get();
            Part whole =
                    earlier.map(old -> Restatement.of(old, cautious(part, old))).orElse(part);
            restated.add(whole);
            // A capture's topology is read as a configuration, and an old slurm.conf must not come with it and outrank
            // the capture.
            boolean outdated = family.isScheduler() && whole.definesNodes() && !part.definesNodes() && definedBy(fresh);
            UnaryOperator<Part> counted = one -> outdated
                    ? withoutNodes(named.apply(one), !part.cluster().queues().isEmpty())
                    : named.apply(one);
            earlier.map(counted).ifPresent(before::add);
            earlier.filter(any -> outdated).map(named).ifPresent(others::add);
            now.add(counted.apply(whole));
            named.apply(whole.with(part.outline())).outline().claims().forEach(stated::add);
        }
    }

    private static Part withoutNodes(Part part, boolean withQueues) {
        Cluster cluster = part.cluster();
        return new Part(
                part.family(),
                part.source(),
                cluster.withNodes(NodeTable.EMPTY)
                        .withTags(List.of())
                        .withQueues(withQueues ? cluster.queues() : List.of()),
                false,
                part.outline()
                        .with(claim -> claim.subject() != Claim.Subject.NODES
                                && (withQueues || claim.subject() != Claim.Subject.QUEUES)));
    }

    /** The fresh parts are one for each family. */
    public static Result of(Cluster mine, Memory memory, List<Part> fresh, Remarks remarks) {
        Reimport reimport = new Reimport(mine, memory, fresh, remarks);
        Cluster merged = reimport.cluster();
        return new Result(
                merged,
                List.copyOf(reimport.restated),
                memory.parts().isEmpty() ? List.of() : reimport.conflicts.list());
    }

    /** Where it is not known which file said what, a skipped one may have said anything. */
    private Part cautious(Part fresh, Part earlier) {
        return remarks.hasSkipped() && AssumedOutline.isOf(earlier)
                ? fresh.with(new Outline(fresh.outline().files(), false))
                : fresh;
    }

    private Cluster cluster() {
        // What a scheduler says now outdates a cluster file, and another form of its own word, as its configuration
        // beside a capture.
        boolean fromScheduler = now.stream().anyMatch(part -> part.family().isScheduler());
        List<Part> standing = others.stream()
                .filter(part ->
                        !fromScheduler || !(part.family().isScheduler() || part.family() == Family.CLUSTER_FILE))
                .toList();
        boolean firstInThisForm =
                fromScheduler && before.stream().noneMatch(part -> part.family().isScheduler() && part.definesNodes());
        Evidence evidence = new Evidence(
                coverage(before),
                coverage(others.stream()
                        .filter(part -> firstInThisForm && part.family().isScheduler())
                        .toList()),
                Coverage.of(stated.stream(), Claim::stated));
        Existence existence = new Existence(versions(standing), evidence, conflicts);
        existence.dropNodes(mayGo(existence.versions()));
        existence.addNodes();
        existence.dropGroups(GroupKind.QUEUE);
        existence.dropGroups(GroupKind.SET);
        GroupKind.ALL.forEach(existence::addGroups);
        Versions<Cluster> clusters = new FabricUpdate(now, conflicts, remarks).applyTo(existence.versions());
        Cluster merged =
                withoutDroppedTags(ThreeWay.of(clusters, clusters.mine().wiring(), evidence, conflicts), clusters);
        noteUnconfirmed(merged);
        // As after any edit, so that a name which now means a tag and a node keeps its meaning in rules.
        return new Edit("", any -> merged).applyTo(mine);
    }

    private Versions<Cluster> versions(List<Part> standingParts) {
        Cluster base = merged(before, new Remarks());
        Cluster site = merged(now, remarks);
        site = site.nodes().sameIndexes(base.nodes())
                ? site
                : new HostNames(Stream.concat(mine.nodes().names().stream(), base.nodes().names().stream())
                                .toList())
                        .applyTo(site);
        Cluster said = others.isEmpty()
                ? base
                : merged(Stream.concat(before.stream(), others.stream()).toList(), new Remarks());
        Cluster standing = merged(standingParts, new Remarks());
        if (now.stream()
                .anyMatch(part ->
                        part.family().isScheduler() && !part.cluster().queues().isEmpty())) {
            standing = standing.withQueues(List.of());
        }
        Cluster own = mine;
        if (now.stream().noneMatch(Part::definesNodes) && nodesAreDefined(base)) {
            base = Existence.mentionsAmong(base, mine.nodes());
            site = Existence.mentionsAmong(site, mine.nodes());
        } else if (definedBy(now) && !nodesAreDefined(base) && isComplete()) {
            own = withoutMereNames(site, base, said);
        }
        return Renames.withAliasesResolved(Renames.withSwitchesByGuid(new Versions<>(base, site, own, said, standing)));
    }

    /** False while the nodes are only names from a topology or a scan, which a scheduler's definitions overrule. */
    private boolean nodesAreDefined(Cluster base) {
        return Stream.concat(before.stream(), others.stream()).anyMatch(Part::definesNodes)
                || (mine.nodes().list().stream()
                                .anyMatch(node -> !node.hardware().equals(Hardware.UNKNOWN))
                        && base.nodes().list().stream()
                                .noneMatch(node -> mine.nodes().has(node.name())
                                        && node.hardware()
                                                .equals(NodeMerge.specOf(mine.nodes(), node.name())
                                                        .hardware())));
    }

    /** Their cables stay, so that a check reports them, as it does after an import of all the files at once. */
    private Cluster withoutMereNames(Cluster site, Cluster base, Cluster said) {
        return Existence.forget(
                        mine,
                        mine.nodes().list().stream()
                                .filter(node -> node.spec().equals(NodeSpec.UNKNOWN))
                                .map(Node::name)
                                .filter(name -> said.nodes().has(name)
                                        && !base.nodes().has(name)
                                        && !site.nodes().has(name))
                                .toList())
                .withWiring(mine.wiring());
    }

    private Predicate<String> mayGo(Versions<Cluster> clusters) {
        boolean wasDefined = before.stream().anyMatch(Part::definesNodes);
        boolean byScheduler = definedBy(before);
        Set<String> stillDefined = Stream.concat(now.stream(), others.stream())
                .filter(part -> part.definesNodes() && !byScheduler)
                .flatMap(part -> part.cluster().nodes().names().stream())
                .collect(Collectors.toSet());
        return name -> !stillDefined.contains(name)
                && (wasDefined
                        || (isComplete()
                                && NodeMerge.specOf(mine.nodes(), name)
                                        .equals(NodeMerge.specOf(clusters.base().nodes(), name))));
    }

    /** A tag that the site has dropped stays while it has nodes, a description or a rule that names it. */
    private static Cluster withoutDroppedTags(Cluster merged, Versions<Cluster> clusters) {
        Cluster result = merged;
        for (Tag tag : merged.tags()) {
            boolean emptied = clusters.base().tag(tag.name()).isPresent()
                    && clusters.site().tag(tag.name()).isEmpty()
                    && merged.members(tag).isEmpty();
            if (emptied) {
                result = Edit.all(
                                "",
                                List.of(
                                        TagEdits.change(tag.name(), old -> old.withMembers(Members.NONE)),
                                        TagEdits.remove(tag.name(), List.of())))
                        .applyTo(result);
            }
        }
        return result;
    }

    private void noteUnconfirmed(Cluster merged) {
        if (!definedBy(now) || definedBy(before) || !isComplete()) {
            return;
        }
        List<String> unconfirmed = merged.nodes().names().stream()
                .filter(name -> now.stream()
                        .noneMatch(part -> part.family().isScheduler()
                                && part.cluster().nodes().has(name)))
                .toList();
        if (!unconfirmed.isEmpty()) {
            remarks.note("the files do not define " + HostList.brief(unconfirmed)
                    + "; nodes that did not come from an earlier import of them stay");
        }
    }

    private boolean isComplete() {
        return now.stream().allMatch(part -> part.outline().complete());
    }

    private static boolean definedBy(List<Part> parts) {
        return parts.stream()
                .anyMatch(part -> part.definesNodes() && part.family().isScheduler());
    }

    private Cluster merged(List<Part> parts, Remarks to) {
        return parts.isEmpty()
                ? Cluster.empty(mine.name())
                : Merge.of(
                        parts.stream()
                                .sorted(Comparator.comparing(Part::family))
                                .toList(),
                        to);
    }

    /** A table has spoken of its columns. Any other file, and one that is not known, has spoken of all that it could say of a thing that it names. */
    private static Coverage coverage(List<Part> parts) {
        return Coverage.of(
                parts.stream()
                        .flatMap(part -> part.outline()
                                .claims()
                                .map(claim -> !AssumedOutline.isOf(part)
                                                && (part.family() == Family.CSV || claim.isOfTheCluster())
                                        ? claim
                                        : Claim.of(
                                                claim.subject(), claim.names(), Set.of(FieldKey.Plain.ALL), Set.of()))),
                Claim::settings);
    }
}
