package org.placewright.model.site;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.slurmrules.SlurmRulesReader;
import org.placewright.model.rules.RuleTable;

/** Keeps a command that failed, or was not run, from looking like a change of the cluster. */
public final class UnreadParts {

    private static final String TOPOLOGY = "scontrol show topology";

    private static final Map<String, List<RuleTable>> TABLES = Map.of(
            RuleQueries.RESERVATIONS,
            List.of(RuleTable.RESERVATIONS),
            "scontrol show licenses",
            List.of(RuleTable.LICENCES),
            "sacctmgr",
            List.of(RuleTable.QOS, RuleTable.ASSOCIATIONS));

    /** These tell only of the moment, or print nothing when there is nothing to list. */
    private static final Pattern NOT_NEEDED = Pattern.compile("sshare|condor_status -master|.*pbs_rstat.*");

    private UnreadParts() {}

    /** The commands that told this reading of the configuration. */
    public static Set<String> sourcesOf(Reading reading) {
        return reading.output().files().stream()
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
