package org.placewright.model.format.pbsplan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.pbs.PbsVariant;
import org.placewright.model.format.pbs.PbsWriter;
import org.placewright.model.format.pbs.QmgrValues;
import org.placewright.model.format.pbs.ServerDefinitions;
import org.placewright.model.format.pbs.TorqueWriter;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Draft;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.format.plan.Folder;
import org.placewright.model.format.plan.Known;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Finds what must change on a server of PBS or Torque. Only what was edited in the design changes, and no node or resource is deleted. */
public record ServerPlanner(PbsVariant variant, Cluster design, Cluster site, Known known) {
    public Draft plan(Folder folder) {
        return ofServer().plus(ofSchedConfig(folder));
    }

    private List<Cluster> imports() {
        return known.from(family -> family == FormatFamily.PBS || family == FormatFamily.TORQUE).imports().stream()
                .map(PartialCluster::cluster)
                .toList();
    }

    private Draft ofServer() {
        Definitions present = ServerDefinitions.of(site, variant);
        List<Definitions> read = imports().stream()
                .map(cluster -> ServerDefinitions.of(cluster, variant))
                .toList();
        List<Change> differences = present.changesTo(ServerDefinitions.of(design, variant));
        Set<Change> edited = new HashSet<>(known.edited(differences, read));
        Set<Subject> removed = differences.stream()
                .filter(Change::removes)
                .map(Change::subject)
                .collect(Collectors.toSet());
        Predicate<Subject> stays = subject -> removed.contains(subject) && subject.kind() != Subject.Kind.QUEUE;
        List<Change> changes = differences.stream()
                .filter(change -> (edited.contains(change) || (read.isEmpty() && isModelled(change)))
                        && !stays.test(change.subject()))
                .toList();
        changes.stream()
                .filter(change -> !QmgrValues.isWritable(change.after()) || !QmgrValues.isWritable(change.before()))
                .findFirst()
                .ifPresent(change -> {
                    throw new Refusal(
                            "qmgr cannot write the " + change.key() + " of " + change.subject()
                                    + " as it is or was, since it takes no '&', line break, letter beyond ASCII or both kinds of quote");
                });
        List<String> nodes = differences.stream()
                .filter(change ->
                        change.removes() && change.is(Subject.Kind.NODE) && (read.isEmpty() || edited.contains(change)))
                .map(change -> change.subject().name())
                .toList();
        List<String> notes = new ArrayList<>();
        if (!nodes.isEmpty()) {
            notes.add(
                    "The design lacks " + HostList.brief(nodes)
                            + ". A deleted node cannot be brought back as it was, so drain and delete those yourself, with qmgr's 'delete node'.");
        }
        if (!changes.isEmpty()) {
            (variant == PbsVariant.PBS ? PbsWriter.write(design, Optional.empty()) : TorqueWriter.write(design))
                    .notes().stream()
                            .filter(note ->
                                    note.matches("(?s).*(written otherwise|written closed|are guessed|neednodes).*"))
                            .forEach(note -> notes.add(Words.capitalised(note) + "."));
        }
        return new Draft(
                changes,
                List.of(),
                known.overwriting(changes, read),
                changes.isEmpty() ? List.of() : Draft.newErrors(site, design),
                notes);
    }

    /** A design that lacks a tag says that the node does not have it, even if nothing is known of where the design came from. */
    private static boolean isModelled(Change change) {
        return change.is(Subject.Kind.NODE)
                && (change.key().equals("properties")
                        || (change.key().startsWith("resources_available.")
                                && change.before().equals("True")));
    }

    private Draft ofSchedConfig(Folder folder) {
        List<String> needed = variant == PbsVariant.PBS
                ? ChangeText.without(
                        ServerDefinitions.scheduledResources(design),
                        ServerDefinitions.scheduledResources(site.withSettings(design.settings())))
                : List.of();
        Optional<String> text = folder.read(SchedConfigPatch.FILE);
        if (text.isEmpty()) {
            return needed.isEmpty()
                    ? Draft.ofNotes(List.of())
                    : new Draft(
                            List.of(),
                            List.of(),
                            List.of(),
                            List.of("the scheduler would ignore " + String.join(", ", needed)
                                    + " until its sched_config lists that under 'resources', and " + folder.path()
                                    + " has no sched_config"),
                            List.of());
        }
        Definitions present = defined(SchedConfigPatch.settings(text.get()));
        List<Definitions> read = imports().stream()
                .map(cluster -> ServerDefinitions.schedConfig(cluster, variant))
                .filter(settings -> !settings.isEmpty())
                .map(ServerPlanner::defined)
                .toList();
        List<Change> edited =
                known.edited(present.changesTo(defined(ServerDefinitions.schedConfig(design, variant))), read).stream()
                        .filter(change -> !change.key().equals(SchedConfigPatch.RESOURCES)
                                || !change.after().isEmpty())
                        .toList();
        Subject subject = Subject.Kind.SCHED_CONFIG.only();
        Map<String, String> wanted = new HashMap<>(present.of(subject));
        edited.forEach(change -> wanted.put(change.key(), change.after()));
        wanted.computeIfPresent(
                SchedConfigPatch.RESOURCES, (key, listed) -> resourcesLine(present.get(subject, key), listed, needed));
        List<Change> changes = present.changesTo(defined(wanted));
        String after = text.get();
        for (Change change : changes) {
            after = SchedConfigPatch.with(after, change.key(), change.after());
        }
        if (!defined(SchedConfigPatch.settings(after))
                .changesTo(defined(wanted))
                .isEmpty()) {
            throw new Place(SchedConfigPatch.FILE, 0)
                    .error(
                            "no edit was found after which the file means the design; change it by hand, and import it again");
        }
        return new Draft(
                changes,
                changes.isEmpty() ? List.of() : List.of(new FileEdit(SchedConfigPatch.FILE, text, Optional.of(after))),
                known.overwriting(changes.stream().filter(edited::contains).toList(), read),
                List.of(),
                List.of());
    }

    /** The design's line may be older than a resource that its nodes have, which then stays. */
    private String resourcesLine(String written, String designed, List<String> needed) {
        List<String> inUse = variant == PbsVariant.PBS ? ServerDefinitions.scheduledResources(design) : List.of();
        List<String> names = Stream.of(
                        Words.list(written).stream()
                                .filter(name -> inUse.contains(name)
                                        || Words.list(designed).contains(name)),
                        Words.list(designed).stream(),
                        needed.stream())
                .flatMap(some -> some)
                .distinct()
                .toList();
        return names.equals(Words.list(written)) ? written : String.join(", ", names);
    }

    private static Definitions defined(Map<String, String> settings) {
        Definitions definitions = new Definitions();
        definitions.put(Subject.Kind.SCHED_CONFIG.only(), settings);
        return definitions;
    }
}
