package org.placewright.model.format.slurmrules;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.rules.SiteRules;

/** Adds the site's policy to an export for Slurm: policy.conf with the settings, and policy.sh with the QOS and accounts. */
public final class PolicyWriter {
    private PolicyWriter() {}

    public static Export addTo(Export export, Cluster cluster) {
        PolicyCommands policy = PolicyCommands.between(SiteRules.NONE, cluster.rules());
        Map<String, String> files = new LinkedHashMap<>(export.files());
        if (!policy.settings().isEmpty()) {
            files.put(
                    "policy.conf",
                    Export.commented(
                            cluster,
                            "Priorities, preemption and licences",
                            "In slurm.conf, in place of its own lines for these: Include policy.conf",
                            policy.settings()));
        }
        if (!policy.commands().isEmpty()) {
            files.put(
                    "policy.sh",
                    Export.commented(
                            cluster,
                            "The QOS and accounts",
                            "Run it with sh. It adds and sets, and deletes nothing; 'placewright policy CLUSTER commands' gives just the changes.",
                            policy.commands()));
        }
        return new Export(
                files,
                Stream.concat(export.notes().stream(), policy.notes().stream()).toList(),
                Set.of("policy.sh"));
    }
}
