package org.placewright.model.store;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.text.HostList;

/**
 * Part of the step to format 2. Format 1 stored a simulated or captured state like a configured one. Its history tells them
 * apart: a state is transient if a drain, a failure, a resume or a reading brought it in. One pass over the revisions, which
 * unpacks each section once.
 */
final class TransientStatesMigration {
    private static final Pattern PASSING_STEP = Pattern.compile("(Drain|Fail|Resume|Capture) .*", Pattern.DOTALL);
    private static final Pattern RESTORE = Pattern.compile("Restore revision (\\d{1,18})");
    private static final State UP = new State("up", "");

    private record State(String health, String reason) {}

    /** The nodes that are not simply up, and the outages by their JSON. */
    private record States(Map<String, State> nodes, Map<String, Doc> outages) {
        static final States NONE = new States(Map.of(), Map.of());
    }

    private record Known(States present, States designed) {}

    private final Database database;
    private final Sections sections;
    private final RevisionStore revisions;
    private final Map<String, States> bySection = new HashMap<>();
    private final Map<Long, Known> byContents = new HashMap<>();

    TransientStatesMigration(Database database) {
        this.database = database;
        sections = new Sections(database);
        revisions = new RevisionStore(database);
    }

    void run() {
        for (long id : database.query("SELECT revision FROM contents ORDER BY revision", row -> row.number(1))) {
            Revision revision = revisions.get(id);
            States present = present(id);
            States designed = designed(revision, present);
            byContents.put(id, new Known(present, designed));
            Doc section = section(present, designed);
            if (!section.isEmpty()) {
                database.update(
                        "UPDATE contents SET digests = digests || ' ' || ? WHERE revision = ?",
                        sections.put("designed", section),
                        id);
            }
        }
    }

    private States designed(Revision revision, States present) {
        Matcher restore = RESTORE.matcher(revision.description());
        if (restore.matches()) {
            return known(Long.parseLong(restore.group(1))).designed();
        }
        Known before = known(revision.undoTo());
        if (PASSING_STEP.matcher(revision.description()).matches()) {
            return before.designed();
        }
        // A rename moves a state to another name, and it stays transient there.
        boolean renames = revision.description().startsWith("Rename ");
        Map<String, State> nodes = new HashMap<>(before.designed().nodes());
        before.present().nodes().keySet().stream()
                .filter(name -> !present.nodes().containsKey(name))
                .forEach(nodes::remove);
        present.nodes().forEach((name, state) -> {
            if (!state.equals(before.present().nodes().get(name))
                    && (!renames || before.designed().nodes().containsValue(state))) {
                nodes.put(name, state);
            }
        });
        Map<String, Doc> outages = new LinkedHashMap<>(present.outages());
        outages.keySet()
                .removeIf(outage -> before.present().outages().containsKey(outage)
                        ? !before.designed().outages().containsKey(outage)
                        : renames && before.designed().outages().isEmpty());
        return new States(importsOnlyReadings(revision) ? before.designed().nodes() : nodes, outages);
    }

    private boolean importsOnlyReadings(Revision revision) {
        List<String> families = database.query(
                "SELECT family FROM imported WHERE revision = ? AND family != 'fabric-scan'",
                row -> row.text(1),
                revision.id());
        return !families.isEmpty() && Set.of("slurm-output", "htcondor").containsAll(families);
    }

    private Known known(long revision) {
        Known nothing = new Known(States.NONE, States.NONE);
        return revision == 0
                ? nothing
                : byContents.getOrDefault(revisions.get(revision).contents(), nothing);
    }

    private States present(long revision) {
        States all = new States(new HashMap<>(), new LinkedHashMap<>());
        for (String digest : sections.of(revision)) {
            States part = bySection.computeIfAbsent(digest, unread -> read(sections.get(digest)));
            all.nodes().putAll(part.nodes());
            all.outages().putAll(part.outages());
        }
        return all;
    }

    private static States read(Doc.Fields section) {
        States found = new States(new HashMap<>(), new LinkedHashMap<>());
        for (Doc entry : section.items("nodes")) {
            Doc.Fields fields = entry.asFields();
            State state = new State(fields.get("state").map(Doc::text).orElse("up"), fields.text("reason"));
            if (!state.equals(UP)) {
                HostList.expand(fields.text("names"))
                        .forEach(name -> found.nodes().put(name, state));
            }
        }
        section.items("outages").forEach(outage -> found.outages().put(JsonWriter.compact(outage), outage));
        return found;
    }

    private static Doc section(States present, States designed) {
        Map<State, List<String>> differing = Stream.concat(
                        present.nodes().keySet().stream(), designed.nodes().keySet().stream())
                .distinct()
                .sorted()
                .filter(name -> !Objects.equals(
                        present.nodes().get(name), designed.nodes().get(name)))
                .collect(Collectors.groupingBy(
                        name -> designed.nodes().getOrDefault(name, UP), LinkedHashMap::new, Collectors.toList()));
        Doc.Fields section = Doc.mapping()
                .putIfAny(
                        "nodes",
                        Doc.list(differing.entrySet().stream()
                                .map(same -> Doc.mapping()
                                        .put("names", HostList.fold(same.getValue()))
                                        .put("state", same.getKey().health())
                                        .put("reason", same.getKey().reason()))));
        return present.outages().keySet().equals(designed.outages().keySet())
                ? section
                : section.put("outages", Doc.list(designed.outages().values().stream()));
    }
}
