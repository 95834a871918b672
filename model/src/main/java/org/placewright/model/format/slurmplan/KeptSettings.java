package org.placewright.model.format.slurmplan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Known;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.rules.SlurmConfig;

/**
 * Decides, for the settings that a design only keeps and does not model, whether the design's value or the files' is wanted. A design
 * that was captured spells them as scontrol does and lacks many, so a difference alone is no edit.
 */
final class KeptSettings {
    /** scontrol shows a value for these even where no line of that node or partition sets one, or spells it otherwise. */
    private static final Pattern FILLED_IN = Pattern.compile(
            "(?i)Boards|Sockets|SocketsPerBoard|CoresPerSocket|ThreadsPerCore|Port|CoreSpecCount|CpuSpecList|PreemptMode|DisableRootJobs|OverSubscribe|Topology");

    private final Cluster design;
    private final Cluster site;
    private final List<Cluster> imports;
    private final Set<Change> written;

    KeptSettings(Cluster design, Cluster site, Known known) {
        this.design = design;
        this.site = site;
        imports = known.imports().stream().map(part -> part.cluster().design()).toList();
        written = known.written();
    }

    /** Whether the design was made from such files as the site's, so that what it lacks has been taken out. */
    boolean designStatesTheFiles() {
        return design.rules().config().get(SlurmConfig.VERSION).isEmpty()
                && (design.rules().config().isWhole() || !site.rules().config().isWhole());
    }

    /** @param settings those of the subject in a cluster, if it has the subject */
    Map<String, String> merged(Subject subject, Function<Cluster, Optional<Map<String, String>>> settings) {
        Map<String, String> ours = Definitions.settings(settings.apply(design).orElse(Map.of()));
        Map<String, String> theirs = Definitions.settings(settings.apply(site).orElse(Map.of()));
        Map<String, String> merged = Definitions.settings(theirs);
        if (ours.equals(theirs)) {
            return merged;
        }
        List<SortedMap<String, String>> read = imports.stream()
                .flatMap(cluster -> settings.apply(cluster).stream())
                .map(Definitions::settings)
                .toList();
        Stream.concat(ours.keySet().stream(), theirs.keySet().stream()).forEach(key -> {
            String value = ours.getOrDefault(key, "");
            if (isEdited(subject, key, value, theirs.getOrDefault(key, ""), read)) {
                merged.put(key, value);
            }
        });
        return Definitions.settings(merged);
    }

    private boolean isEdited(
            Subject subject, String key, String ours, String theirs, List<SortedMap<String, String>> read) {
        if (written.contains(Known.valued(subject, key, theirs))) {
            return true;
        }
        if (!read.isEmpty()) {
            return read.stream()
                    .noneMatch(settings -> settings.getOrDefault(key, "").equals(ours));
        }
        return designStatesTheFiles()
                || (!ours.isEmpty() && !ours.equalsIgnoreCase(theirs) && !isFilledIn(subject, key, theirs));
    }

    private static boolean isFilledIn(Subject subject, String key, String theirs) {
        return switch (subject.kind()) {
            case CONTROLLER ->
                key.equals(SlurmConfig.PRIORITY_TYPE.name())
                        ? theirs.isEmpty()
                        : !key.matches("Priority.*|Preempt.*|AccountingStorage.*|SchedulerParameters|Licenses");
            case TOPOLOGY -> theirs.isEmpty();
            default -> FILLED_IN.matcher(key).matches();
        };
    }
}
