package org.placewright.model.format.slurmplan;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.ExportTranslation;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Draft;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.format.plan.Known;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurm.SlurmDefinitions;
import org.placewright.model.node.NodeTable;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Finds the least edit of a site's Slurm files that makes them mean a design. Both are brought to the same {@link Definitions}, and
 * only the lines whose definitions differ are touched. The edited files are then imported, and the plan is refused unless they mean
 * exactly what was wanted.
 */
public final class SlurmFilePlanner {
    /** The settings that the files and scontrol spell alike once they are read. */
    private static final Pattern MODELLED_OF_NODE = Pattern.compile("|CPUs|RealMemory|Features|Gres");

    private static final Pattern MODELLED_OF_QUEUE =
            Pattern.compile("|Nodes|Default|State|MaxTime|DefaultTime|MinNodes|MaxNodes|PriorityTier");

    private final ConfTree tree;
    private final Cluster site;
    private final Known known;
    private final Set<String> notes = new LinkedHashSet<>();

    private SlurmFilePlanner(ConfTree tree, Known known) {
        this.tree = tree;
        this.known = known.from(FormatFamily::isSlurm);
        site = tree.cluster();
    }

    public static Draft plan(Cluster design, ConfTree tree, Known known) {
        SlurmFilePlanner planner = new SlurmFilePlanner(tree, known);
        return planner.plan(planner.translated(design.design()));
    }

    /** Whether a change is of something that the design models, and not of a setting that it only keeps. */
    public static boolean isModelled(Change change) {
        return switch (change.subject().kind()) {
            case NODE -> MODELLED_OF_NODE.matcher(change.key()).matches();
            case QUEUE -> MODELLED_OF_QUEUE.matcher(change.key()).matches();
            case SWITCH, BLOCK -> true;
            default -> false;
        };
    }

    /** A design from another scheduler has its limits translated, and a queue whose access Slurm cannot express is closed. */
    private Cluster translated(Cluster design) {
        if (design.queues().isEmpty()) {
            return design;
        }
        ExportTranslation translation =
                new ExportTranslation(design, PassthroughSettings.Dialect.SLURM, new ExportNotes());
        translation.comments().forEach(comment -> notes.add(comment.substring("# ".length())));
        return translation.cluster();
    }

    private Draft plan(Cluster design) {
        KeptSettings kept = new KeptSettings(design, site, known);
        Cluster wantedCluster = new WantedCluster(
                        design, site, kept, dynamicNodes(design), tree.yaml().isPresent(), notes)
                .cluster();
        SlurmDefinitions.requireLegalNames(wantedCluster, site);
        Definitions present = SlurmDefinitions.of(site);
        Definitions wanted = SlurmDefinitions.of(wantedCluster);
        List<Change> differences = present.changesTo(wanted);
        Set<Subject.Kind> kinds = kindsInFiles();
        List<Change> changes = differences.stream()
                .filter(change -> kinds.contains(change.subject().kind()))
                .toList();
        differences.stream()
                .filter(change -> !kinds.contains(change.subject().kind()))
                .forEach(change -> notes.add(
                        change.is(Subject.Kind.GRES)
                                ? "The folder has no gres.conf, so change that of the nodes yourself."
                                : "These files define no "
                                        + change.subject().kind().label() + ", so the design's are left out."));
        noteUnwritable(design);
        if (changes.isEmpty()) {
            return Draft.ofNotes(List.copyOf(notes));
        }
        if (!tree.faults().isEmpty()) {
            throw new Refusal(tree.faults().get(0));
        }
        notes.addAll(tree.doubts());
        noteLostLayouts(wantedCluster.nodes(), wanted, changes);
        noteOtherTopologies(changes);
        ConfEdits edits = new ConfEdits(tree);
        new ConfPatch(new LinePatch.Task(tree, present, wanted, edits, notes, !kept.designStatesTheFiles())).run(kinds);
        List<FileEdit> files = Stream.concat(
                        edits.files().stream(),
                        tree
                                .yaml()
                                .flatMap(name -> new YamlPatch(
                                                name, tree.contents().getOrDefault(name, ""), present, wanted)
                                        .run())
                                .stream())
                .toList();
        files.stream()
                .map(FileEdit::name)
                .filter(name -> name.startsWith("/") || name.startsWith("../"))
                .findFirst()
                .ifPresent(name -> {
                    throw new Refusal("the change belongs in the included file " + name + ", which lies outside "
                            + tree.folder().path()
                            + "; put a link to it, under its own name, into the folder, and include that");
                });
        ConfTree patched = new ConfTree(tree.folder().with(files));
        Cluster result = patched.cluster();
        requireAsWanted(SlurmDefinitions.of(result), present, wanted, kinds, !kept.designStatesTheFiles());
        return new Draft(
                changes,
                files,
                overwriting(changes),
                Draft.newErrors(site, result).stream().map(patched::located).toList(),
                List.copyOf(notes));
    }

    /** Those that a capture has shown and the files do not define, at a site that leaves room for such nodes. */
    private Set<String> dynamicNodes(Cluster design) {
        if (tree.units().stream()
                .flatMap(unit -> unit.statements().stream())
                .noneMatch(line -> line.get("MaxNodeCount").isPresent())) {
            return Set.of();
        }
        Set<Change> written = known.written();
        Set<String> dynamic = known.from(FormatFamily.SLURM_OUTPUT::equals).imports().stream()
                .flatMap(part -> part.cluster().nodes().names().stream())
                .filter(name -> design.nodes().has(name)
                        && !site.nodes().has(name)
                        && !written.contains(
                                Known.valued(Subject.Kind.NODE.named(name), Change.EXISTENCE, Change.DEFINED)))
                .collect(Collectors.toSet());
        if (!dynamic.isEmpty()) {
            notes.add("The controller has " + HostList.brief(dynamic)
                    + " and the files do not, so those are taken for dynamic nodes and left out.");
        }
        return dynamic;
    }

    /** A fragment with only a topology, for one, says nothing of the nodes that it names. */
    private Set<Subject.Kind> kindsInFiles() {
        Set<Subject.Kind> kinds = EnumSet.of(Subject.Kind.SWITCH, Subject.Kind.BLOCK, Subject.Kind.TOPOLOGY);
        boolean hasNodes = site.rules().config().isWhole()
                || tree.statements("nodename").findAny().isPresent();
        if (hasNodes) {
            kinds.addAll(List.of(Subject.Kind.NODE, Subject.Kind.CONTROLLER));
        }
        if (hasNodes || !site.queues().isEmpty()) {
            kinds.addAll(List.of(Subject.Kind.QUEUE, Subject.Kind.NODE_SET));
        }
        // A site with GPUs and no gres.conf here keeps one on each node.
        if (tree.statements("gres").findAny().isPresent()
                || (hasNodes && SlurmDefinitions.gresTypes(site).isEmpty())) {
            kinds.add(Subject.Kind.GRES);
        }
        return kinds;
    }

    private void requireAsWanted(
            Definitions result, Definitions present, Definitions wanted, Set<Subject.Kind> kinds, boolean inherits) {
        List<Change> left = result.changesTo(wanted).stream()
                .filter(change -> kinds.contains(change.subject().kind())
                        && !(change.is(Subject.Kind.GRES)
                                && change.before()
                                        .lines()
                                        .sorted()
                                        .toList()
                                        .equals(change.after().lines().sorted().toList())))
                .toList();
        Map<Boolean, List<Change>> inherited = left.stream()
                .collect(Collectors.partitioningBy(change -> inherits
                        && !present.has(change.subject())
                        && !isModelled(change)
                        && change.after().isEmpty()));
        inherited.getOrDefault(true, List.of()).stream()
                .collect(Collectors.groupingBy(
                        change -> change.key() + "=" + change.before(),
                        LinkedHashMap::new,
                        Collectors.mapping(change -> change.subject().name(), Collectors.toList())))
                .forEach((setting, names) ->
                        notes.add("A DEFAULT line gives " + setting + " to " + HostList.brief(names) + "."));
        List<Change> wrong = inherited.getOrDefault(false, List.of());
        if (!wrong.isEmpty()) {
            throw new Refusal(
                    "no edit was found after which the files mean the design; this would still be left to change: "
                            + String.join(
                                    "; ", ChangeText.of(wrong).stream().limit(3).toList())
                            + ". Change that by hand, and import the files again");
        }
    }

    private List<Change> overwriting(List<Change> changes) {
        List<Definitions> read = known.imports().stream()
                .filter(part -> part.family() != FormatFamily.SLURM_RULES)
                .map(part -> SlurmDefinitions.of(part.cluster()))
                .toList();
        List<Definitions> fromFiles = known.from(FormatFamily.SLURM::equals).imports().stream()
                .map(part -> SlurmDefinitions.of(part.cluster()))
                .toList();
        Optional<Definitions> running = known.from(FormatFamily.SLURM_OUTPUT::equals).imports().stream()
                .map(part -> SlurmDefinitions.of(part.cluster()))
                .findFirst();
        Set<Subject> removed =
                changes.stream().filter(Change::removes).map(Change::subject).collect(Collectors.toSet());
        return Stream.concat(
                        known
                                .overwriting(
                                        changes.stream()
                                                .filter(change -> isModelled(change)
                                                        && !keepsWhatRuns(change, running)
                                                        && !onlyLoses(change, removed))
                                                .toList(),
                                        read)
                                .stream(),
                        known
                                .overwriting(
                                        changes.stream()
                                                .filter(change -> !isModelled(change)
                                                        && !change.is(Subject.Kind.GRES)
                                                        && !change.is(Subject.Kind.TOPOLOGY)
                                                        && !removed.contains(change.subject()))
                                                .toList(),
                                        fromFiles)
                                .stream())
                .toList();
    }

    /** A tag or a queue that was added with scontrol and then captured is missing from the files, and nobody has taken it out of them. */
    private static boolean keepsWhatRuns(Change change, Optional<Definitions> captured) {
        boolean onlyAdds = change.before().isEmpty()
                || (change.key().equals(SlurmDefinitions.FEATURES)
                        && Words.list(change.after()).containsAll(Words.list(change.before())));
        return onlyAdds
                && !(change.is(Subject.Kind.NODE) && change.adds())
                && captured.filter(running -> !running.valueFor(change).isEmpty())
                        .isPresent();
    }

    /** A node that goes leaves its switch and its block, whether or not the workspace has seen those. */
    private static boolean onlyLoses(Change change, Set<Subject> removed) {
        return (change.is(Subject.Kind.SWITCH) || change.is(Subject.Kind.BLOCK))
                && change.key().equals(SlurmDefinitions.NODES)
                && HostList.expand(change.after())
                        .equals(HostList.expand(change.before()).stream()
                                .filter(name -> !removed.contains(Subject.Kind.NODE.named(name)))
                                .toList());
    }

    private void noteOtherTopologies(List<Change> changes) {
        if (changes.stream().anyMatch(change -> change.is(Subject.Kind.NODE) && (change.adds() || change.removes()))) {
            tree.yaml()
                    .filter(name -> YamlPatch.hasOthers(name, tree.contents().getOrDefault(name, "")))
                    .ifPresent(
                            name -> notes.add(
                                    name
                                            + " has more topologies than the design's one tree and one list of blocks. Change the nodes of the others yourself."));
        }
    }

    private void noteLostLayouts(NodeTable nodes, Definitions wanted, List<Change> changes) {
        List<String> names = changes.stream()
                .filter(change -> change.is(Subject.Kind.NODE)
                        && change.key().equals("CPUs")
                        && !change.after().isEmpty())
                .map(Change::subject)
                .filter(node -> nodes
                        .get(nodes.indexOf(node.name()))
                        .spec()
                        .passthrough()
                        .of(PassthroughSettings.Dialect.SLURM)
                        .keySet()
                        .stream()
                        .anyMatch(key -> SlurmDefinitions.LAYOUT.contains(key.toLowerCase(Locale.ROOT))
                                && wanted.get(node, key).isEmpty()))
                .map(Subject::name)
                .toList();
        if (!names.isEmpty()) {
            notes.add("The sockets, cores and threads of " + HostList.brief(names)
                    + " no longer give their CPUs, and are taken out. Set the right ones in the design to keep them.");
        }
    }

    private void noteUnwritable(Cluster design) {
        List<String> ofCluster = design.settings().values().withoutSlurms().stated().stream()
                .filter(setting -> !setting.equals(Settings.WHOLE_NODES)
                        && !setting.equals(Settings.FAIR_SHARE)
                        && !setting.equals(Settings.MAX_SWITCH_WAIT)
                        && !design.settings()
                                .values()
                                .text(setting)
                                .equals(site.settings().values().text(setting)))
                .map(Setting::word)
                .toList();
        List<String> ofQueues = design.queues().stream()
                .flatMap(queue -> queue.settings().stated().stream())
                .filter(setting ->
                        !SlurmDefinitions.QUEUE_SETTINGS.contains(setting) && !setting.equals(Settings.ASSUMED_DEFAULT))
                .map(Setting::word)
                .toList();
        List<String> all =
                Stream.concat(ofCluster.stream(), ofQueues.stream()).distinct().toList();
        if (!all.isEmpty()) {
            notes.add("Slurm's files have no place for these settings of the design: " + String.join(", ", all) + ".");
        }
    }
}
