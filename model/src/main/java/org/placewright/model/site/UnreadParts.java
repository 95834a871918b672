package org.placewright.model.site;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.slurmrules.SlurmRulesReader;
import org.placewright.model.rules.RuleTable;

/** Keeps a command that failed, or was not run, from looking like a change of the cluster. */
public final class UnreadParts {

    private static final String TOPOLOGY = "scontrol show topology";
    private static final String ACCOUNTING = "sacctmgr";

    private static final Map<String, List<RuleTable>> TABLES = Map.of(
            RuleQueries.RESERVATIONS,
            List.of(RuleTable.RESERVATIONS),
            "scontrol show licenses",
            List.of(RuleTable.LICENCES),
            ACCOUNTING,
            List.of(RuleTable.QOS, RuleTable.ASSOCIATIONS));

    /** These tell only of the moment, or print nothing when there is nothing to list. */
    private static final Pattern NOT_NEEDED = Pattern.compile("sshare|condor_status -master|.*pbs_rstat.*");

    private UnreadParts() {}

    /** Slurm's accounting is asked only now and then, and the readings in between have the very same answer. */
    public static Optional<SourceFile> accountingOf(Reading reading) {
        return reading.output().files().stream()
                .filter(file -> file.path().toString().equals(ACCOUNTING))
                .findFirst();
    }

    /** A command that tells of the configuration now, and never did before. A topology that appears is new, so it does not count. */
    public static Optional<String> firstAnswer(Set<String> before, Set<String> now) {
        return now.stream()
                .filter(source ->
                        !before.contains(source) && !source.equals(TOPOLOGY) && !Collections.disjoint(before, now))
                .sorted()
                .findFirst();
    }

    /**
     * The commands that told this reading of the configuration.
     *
     * @param recorded an answer that does not count a second time, since another recorder may have stored a newer one
     */
    @SuppressWarnings("ReferenceEquality") // An equal answer that was given anew does count.
    public static Set<String> sourcesOf(Reading reading, Optional<SourceFile> recorded) {
        return reading.output().files().stream()
                .filter(file -> file != recorded.orElse(null))
                .map(file -> file.path().toString().replace(SlurmRulesReader.AS_FAR_AS_SHOWN, ""))
                .filter(NOT_NEEDED.asMatchPredicate().negate())
                .collect(Collectors.toSet());
    }

    /** Many a Slurm has no topology, so that is no cause for one. */
    public static List<String> warnings(Reading reading) {
        return reading.output().unanswered().stream()
                .filter(query -> !query.equals(TOPOLOGY))
                .map(query -> query + " failed or had nothing to show, so changes of the configuration may be missed")
                .toList();
    }

    /** The cluster, with what the missing sources told of the earlier one. Where that cannot be told apart, it is the earlier one. */
    public static Cluster completed(Cluster read, Cluster earlier, Set<String> missing) {
        Cluster cluster = read;
        for (String source : missing) {
            if (source.equals(TOPOLOGY)) {
                cluster = cluster.withWiring(earlier.wiring()).withSets(earlier.sets());
            } else if (!TABLES.containsKey(source)) {
                return earlier;
            }
            for (RuleTable table : TABLES.getOrDefault(source, List.of())) {
                cluster = cluster.withRules(
                        cluster.rules().with(table, earlier.rules().table(table)));
            }
        }
        return cluster;
    }
}
