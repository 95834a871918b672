package org.placewright.model.format.htcondor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Draft;
import org.placewright.model.format.plan.Known;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.text.HostList;

/** The lines of configuration that take each machine of a pool from what it has to a design. */
public final class MachineLines {
    private static final Pattern LINE = Pattern.compile("(\\w+) = (.*)");
    private static final Pattern NOT_PUBLISHED = Pattern.compile("NUM_CPUS|MEMORY|START");
    private static final Pattern NOT_OF_THE_MACHINE =
            Pattern.compile("STARTD_ATTRS|DedicatedScheduler|MAXJOBRETIREMENTTIME|PLACEWRIGHT_\\w+");

    private MachineLines() {}

    public static Draft plan(Cluster design, Cluster site, Known known) {
        Definitions present = definitions(site);
        Definitions wanted = definitions(design);
        List<Change> differences = present.changesTo(wanted);
        List<Change> changes = differences.stream()
                .filter(change -> wanted.has(change.subject()))
                .toList();
        List<String> gone = differences.stream()
                .filter(Change::removes)
                .map(change -> change.subject().name())
                .toList();
        return new Draft(
                changes,
                List.of(),
                known.overwriting(
                        changes,
                        known.from(FormatFamily.HTCONDOR::equals).imports().stream()
                                .map(part -> definitions(part.cluster()))
                                .toList()),
                List.of(),
                gone.isEmpty()
                        ? List.of()
                        : List.of("The design lacks " + HostList.brief(gone)
                                + ". A machine leaves the pool when its HTCondor is stopped."));
    }

    /** As an export gives them. */
    private static Definitions definitions(Cluster cluster) {
        Definitions definitions = new Definitions();
        if (cluster.nodes().size() == 0) {
            return definitions;
        }
        for (String file : CondorWriter.write(cluster.design()).files().values()) {
            Map<String, String> settings = new HashMap<>();
            file.lines()
                    .map(LINE::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> settings.put(line.group(1), line.group(2)));
            List<String> machines = HostList.expand(settings.getOrDefault(CondorWriter.MACHINES, ""));
            settings.keySet().removeIf(NOT_OF_THE_MACHINE.asMatchPredicate());
            machines.forEach(name -> definitions.put(Subject.Kind.NODE.named(name), settings));
        }
        return definitions;
    }

    /** Under a comment that names the machines, the lines for a file that comes last in their config.d. */
    public static List<String> of(List<Change> changes) {
        Map<List<String>, List<String>> machines = new LinkedHashMap<>();
        changes.stream()
                .filter(change -> !change.adds())
                .collect(Collectors.groupingBy(Change::subject, LinkedHashMap::new, Collectors.toList()))
                .forEach((subject, own) -> machines.computeIfAbsent(lines(own), any -> new ArrayList<>())
                        .add(subject.name()));
        return machines.entrySet().stream()
                .flatMap(alike -> Stream.concat(
                        Stream.of(
                                "# In a file that comes last in config.d on " + HostList.fold(alike.getValue()) + ":"),
                        alike.getKey().stream()))
                .toList();
    }

    private static List<String> lines(List<Change> changes) {
        List<String> published = changes.stream()
                .filter(change -> change.before().isEmpty()
                        && !NOT_PUBLISHED.matcher(change.key()).matches())
                .map(Change::key)
                .toList();
        return Stream.concat(
                        changes.stream()
                                .map(change -> !change.after().isEmpty()
                                        ? change.key() + " = " + change.after()
                                        : NOT_PUBLISHED.matcher(change.key()).matches()
                                                ? "# Take out your line for " + change.key() + "."
                                                : change.key() + " = "
                                                        + (change.before().equals("True") ? "False" : "undefined")),
                        published.isEmpty()
                                ? Stream.empty()
                                : Stream.of("STARTD_ATTRS = $(STARTD_ATTRS), " + String.join(", ", published)))
                .toList();
    }
}
