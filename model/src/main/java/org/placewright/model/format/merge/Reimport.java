package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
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
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.format.exchange.ImportMerge;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.text.HostList;

/**
 * Brings a cluster up to date with files. Each family's new files are first laid over what it said before
 * ({@link FamilyUpdate}). The difference between the two is then applied to the user's cluster, setting by setting, and where
 * both changed one the site's is taken. What the files state for the first time wins, a default value too.
 */
public final class Reimport {
    /** The parts are what the families that were given now say in all, to be remembered. */
    public record Result(Cluster cluster, List<PartialCluster> parts, List<Conflict> conflicts) {}

    private final Cluster mine;
    private final ImportMessages messages;
    private final Conflicts conflicts = new Conflicts();
    private final List<PartialCluster> updated = new ArrayList<>();

    /** These have the user's names: the given families before and now, and the families that were not given. */
    private final List<PartialCluster> before = new ArrayList<>();

    private final List<PartialCluster> now = new ArrayList<>();
    private final List<PartialCluster> others = new ArrayList<>();
    private final List<FileScope> stated = new ArrayList<>();

    private Reimport(Cluster mine, ImportHistory memory, List<PartialCluster> fresh, ImportMessages messages) {
        this.mine = mine;
        this.messages = messages;
        HostNames known = new HostNames(mine.nodes().names());
        UserRenames renames = new UserRenames(memory.renamings(), mine);
        UnaryOperator<PartialCluster> named = part -> renames.applyTo(part.withKnownNames(known));
        for (FormatFamily family : FormatFamily.values()) {
            Optional<PartialCluster> earlier = memory.of(family).map(AssumedManifest::addTo);
            Optional<PartialCluster> given =
                    fresh.stream().filter(part -> part.family() == family).findFirst();
            if (given.isEmpty()) {
                earlier.map(named).ifPresent(others::add);
                continue;
            }
            PartialCluster part = given.get();
            PartialCluster whole = earlier.map(old -> FamilyUpdate.of(old, incompleteIfSkipped(part, old)))
                    .orElse(part);
            updated.add(whole);
            // A capture's topology is read as a configuration, and an old slurm.conf must not come with it and outrank
            // the capture.
            boolean outdated = family.isScheduler() && whole.definesNodes() && !part.definesNodes() && definedBy(fresh);
            UnaryOperator<PartialCluster> counted = one -> outdated
                    ? withoutNodes(named.apply(one), !part.cluster().queues().isEmpty())
                    : named.apply(one);
            earlier.map(counted).ifPresent(before::add);
            earlier.filter(any -> outdated).map(named).ifPresent(others::add);
            now.add(counted.apply(whole));
            named.apply(whole.with(part.manifest())).manifest().scopes().forEach(stated::add);
        }
    }

    private static PartialCluster withoutNodes(PartialCluster part, boolean withQueues) {
        Cluster cluster = part.cluster();
        return new PartialCluster(
                part.family(),
                part.source(),
                cluster.withNodes(NodeTable.EMPTY)
                        .withTags(List.of())
                        .withQueues(withQueues ? cluster.queues() : List.of()),
                false,
                part.manifest()
                        .with(scope -> scope.subject() != FileScope.Subject.NODES
                                && (withQueues || scope.subject() != FileScope.Subject.QUEUES)));
    }

    /** The fresh parts are one for each family. */
    public static Result of(Cluster mine, ImportHistory memory, List<PartialCluster> fresh, ImportMessages messages) {
        Reimport reimport = new Reimport(mine, memory, fresh, messages);
        Cluster merged = withFaults(reimport.cluster(), memory, fresh);
        return new Result(
                merged,
                List.copyOf(reimport.updated),
                memory.parts().isEmpty() ? List.of() : reimport.conflicts.list());
    }

    /** A file that is read again brings its own faults, and those of its earlier version go. */
    private static Cluster withFaults(Cluster merged, ImportHistory memory, List<PartialCluster> fresh) {
        ClusterSettings settings = merged.settings();
        for (PartialCluster part : fresh) {
            Optional<FileReplacement> replacement =
                    memory.of(part.family()).map(earlier -> new FileReplacement(earlier, part));
            if (replacement.filter(FileReplacement::isUnchangedSubset).isEmpty()) {
                Set<String> files = new HashSet<>(part.manifest().fileNames());
                replacement.ifPresent(found -> files.addAll(found.supersededNames()));
                settings = settings.withFaultsReplaced(
                        files, part.cluster().settings().faults());
            }
        }
        return settings.equals(merged.settings()) ? merged : merged.withSettings(settings);
    }

    /**
     * If the earlier import has no list of files, a skipped file may have held anything, so nothing counts as removed.
     */
    private PartialCluster incompleteIfSkipped(PartialCluster fresh, PartialCluster earlier) {
        return messages.hasSkipped() && AssumedManifest.isOf(earlier)
                ? fresh.with(new ImportManifest(fresh.manifest().files(), false))
                : fresh;
    }

    private Cluster cluster() {
        // A scheduler's new files supersede a cluster file, and its own earlier output in another form, such as its
        // configuration beside a capture.
        boolean fromScheduler = now.stream().anyMatch(part -> part.family().isScheduler());
        List<PartialCluster> otherSources = others.stream()
                .filter(part ->
                        !fromScheduler || !(part.family().isScheduler() || part.family() == FormatFamily.CLUSTER_FILE))
                .toList();
        boolean firstInThisForm =
                fromScheduler && before.stream().noneMatch(part -> part.family().isScheduler() && part.definesNodes());
        StatedSettings statedSettings = new StatedSettings(
                coverage(before),
                coverage(others.stream()
                        .filter(part -> firstInThisForm && part.family().isScheduler())
                        .toList()),
                Coverage.of(stated.stream(), FileScope::stated));
        ExistenceMerge existence = new ExistenceMerge(versions(otherSources), statedSettings, conflicts);
        existence.dropNodes(mayDelete(existence.versions()));
        existence.addNodes();
        existence.dropGroups(GroupKind.QUEUE);
        existence.dropGroups(GroupKind.SET);
        GroupKind.ALL.forEach(existence::addGroups);
        Versions<Cluster> clusters = new FabricUpdate(now, conflicts, messages).applyTo(existence.versions());
        Cluster merged = withoutDroppedTags(
                ThreeWayMerge.of(clusters, clusters.mine().wiring(), statedSettings, conflicts), clusters);
        noteUnconfirmed(merged);
        // As after any edit, so that a name which now means a tag and a node keeps its meaning in rules.
        return new Edit("", any -> merged).applyTo(mine);
    }

    private Versions<Cluster> versions(List<PartialCluster> otherParts) {
        Cluster base = merged(before, new ImportMessages());
        Cluster site = merged(now, messages);
        site = site.nodes().sameIndexes(base.nodes())
                ? site
                : new HostNames(Stream.concat(mine.nodes().names().stream(), base.nodes().names().stream())
                                .toList())
                        .applyTo(site);
        Cluster lastImport = others.isEmpty()
                ? base
                : merged(Stream.concat(before.stream(), others.stream()).toList(), new ImportMessages());
        Cluster otherSources = merged(otherParts, new ImportMessages());
        if (now.stream()
                .anyMatch(part ->
                        part.family().isScheduler() && !part.cluster().queues().isEmpty())) {
            otherSources = otherSources.withQueues(List.of());
        }
        Cluster own = mine;
        if (now.stream().noneMatch(PartialCluster::definesNodes) && nodesAreDefined(base)) {
            base = ExistenceMerge.mentionsAmong(base, mine.nodes());
            site = ExistenceMerge.mentionsAmong(site, mine.nodes());
        } else if (definedBy(now) && !nodesAreDefined(base) && isComplete()) {
            own = withoutUndefinedNodes(site, base, lastImport);
        }
        return UserRenames.withAliasesResolved(
                UserRenames.withSwitchesByGuid(new Versions<>(base, site, own, lastImport, otherSources)));
    }

    /** False while the nodes are only names from a topology or a scan, which a scheduler's definitions overrule. */
    private boolean nodesAreDefined(Cluster base) {
        return Stream.concat(before.stream(), others.stream()).anyMatch(PartialCluster::definesNodes)
                || (mine.nodes().list().stream()
                                .anyMatch(node -> !node.hardware().equals(Hardware.UNKNOWN))
                        && base.nodes().list().stream()
                                .noneMatch(node -> mine.nodes().has(node.name())
                                        && node.hardware()
                                                .equals(NodeMerge.specOf(mine.nodes(), node.name())
                                                        .hardware())));
    }

    /**
     * Drops the nodes that were only mentioned and that the scheduler does not define. Their cables stay, so that a
     * check reports them, as it does after an import of all the files at once.
     */
    private Cluster withoutUndefinedNodes(Cluster site, Cluster base, Cluster lastImport) {
        return ExistenceMerge.forget(
                        mine,
                        mine.nodes().list().stream()
                                .filter(node -> node.spec().equals(NodeSpec.UNKNOWN))
                                .map(Node::name)
                                .filter(name -> lastImport.nodes().has(name)
                                        && !base.nodes().has(name)
                                        && !site.nodes().has(name))
                                .toList())
                .withWiring(mine.wiring());
    }

    private Predicate<String> mayDelete(Versions<Cluster> clusters) {
        boolean wasDefined = before.stream().anyMatch(PartialCluster::definesNodes);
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
            messages.note("the files do not define " + HostList.brief(unconfirmed)
                    + "; nodes that did not come from an earlier import of them stay");
        }
    }

    private boolean isComplete() {
        return now.stream().allMatch(part -> part.manifest().complete());
    }

    private static boolean definedBy(List<PartialCluster> parts) {
        return parts.stream()
                .anyMatch(part -> part.definesNodes() && part.family().isScheduler());
    }

    private Cluster merged(List<PartialCluster> parts, ImportMessages to) {
        return parts.isEmpty()
                ? Cluster.empty(mine.name())
                : ImportMerge.of(
                        parts.stream()
                                .sorted(Comparator.comparing(PartialCluster::family))
                                .toList(),
                        to);
    }

    /**
     * A table covers its columns. Any other file, and one that is not known, covers every setting of each thing that it
     * names.
     */
    private static Coverage coverage(List<PartialCluster> parts) {
        return Coverage.of(
                parts.stream()
                        .flatMap(part -> part.manifest()
                                .scopes()
                                .map(scope -> !AssumedManifest.isOf(part)
                                                && (part.family() == FormatFamily.CSV || scope.isOfTheCluster())
                                        ? scope
                                        : FileScope.of(
                                                scope.subject(), scope.names(), Set.of(FieldKey.Plain.ALL), Set.of()))),
                FileScope::settings);
    }
}
