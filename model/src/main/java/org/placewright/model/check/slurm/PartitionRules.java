package org.placewright.model.check.slurm;

import java.util.List;
import org.placewright.model.rules.Releases;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Words;

/** The rules for a PartitionName line of slurm.conf. */
record PartitionRules(Site site, Findings findings) {
    /** For a line with its defaults. */
    void check(Line line) {
        Keys.PARTITION.check(line, findings);
        site.checkWeights(line, "TRESBillingWeights", Releases.ALL, findings);
        line.get("Topology").ifPresent(name -> site.checkTopology(line, name, findings));
        line.get("PreemptMode")
                .filter(mode -> !ControllerRules.isPreemptMode(mode))
                .ifPresent(mode -> findings.refuse(
                        line,
                        "PreemptMode",
                        Releases.before("24.11"),
                        new Line.Setting("PreemptMode", mode) + " is not one of OFF, CANCEL, REQUEUE and SUSPEND"));
        for (String key : List.of("AllowQos", "DenyQos")) {
            Words.list(line.get(key).orElse("")).stream()
                    .filter(name -> !name.equalsIgnoreCase("ALL") && site.lacksQos(name))
                    .findFirst()
                    .ifPresent(name -> findings.refuse(
                            line,
                            key,
                            Releases.since("25.11"),
                            key + " names " + Words.quote(name) + ", which is not a QOS of the site"));
        }
        boolean enforced = site.config()
                .values()
                .list(SlurmConfig.ACCOUNTING_STORAGE_ENFORCE)
                .contains("qos");
        line.get("QOS").filter(site::lacksQos).ifPresent(name -> {
            String cause = "QOS= names " + Words.quote(name) + ", which is not a QOS of the site";
            findings.refuse(line, "QOS", enforced ? Releases.ALL : Releases.since("25.11"), cause);
            if (!enforced) {
                findings.add(new Fault(line, "QOS", Fault.Kind.MISTAKE, cause, List.of()), Releases.before("25.11"));
            }
        });
    }
}
