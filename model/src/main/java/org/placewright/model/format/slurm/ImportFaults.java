package org.placewright.model.format.slurm;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.check.slurm.Fault;
import org.placewright.model.check.slurm.KeptSettingsCheck;
import org.placewright.model.check.slurm.KeptTopologies;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.Place;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.wiring.Link;

/** Warns of what is wrong with imported files, and has it remembered unless the cluster goes on showing it by itself. */
final class ImportFaults {
    private ImportFaults() {}

    static PartialCluster addTo(PartialCluster part, ConfCheck files, boolean isHypercube, ImportBuilder builder) {
        Cluster read = part.cluster();
        SiteRules rules = builder.otherRules().overlaidWith(read.rules());
        if (isHypercube && !rules.config().values().has(SlurmConfig.TOPOLOGY_PLUGIN)) {
            rules = rules.withConfig(
                    rules.config().values().withText(SlurmConfig.TOPOLOGY_PLUGIN, "topology/hypercube"));
        }
        Set<String> shown = KeptSettingsCheck.run(
                        read.withSettings(read.settings().withRules(rules)))
                .stream()
                .map(found -> found.fault().cause())
                .collect(Collectors.toSet());
        Set<Link> links = Set.copyOf(read.wiring().links());
        for (Fault fault : files.faults(
                rules,
                builder.existing().map(KeptTopologies::of).orElse(Map.of()),
                SlurmVersion.of(rules.config()),
                part.manifest().complete())) {
            Place place = new Place(fault.line().file(), fault.line().number());
            if (shown.contains(fault.cause())) {
                builder.warn(place, fault.cause());
            } else if (!isUndefinedMember(fault, read) && !isOfALink(fault, links)) {
                builder.remember(place, fault.isRefused(), fault.cause(), fault.refusedBy());
            }
        }
        return part.with(read.withSettings(read.settings().withFaults(builder.faults())));
    }

    /** The queue keeps such a name, unless the import has matched it to a node by its short or full form. */
    private static boolean isUndefinedMember(Fault fault, Cluster read) {
        return fault.line().defines("PartitionName")
                && !fault.names().isEmpty()
                && read.queue(fault.line().subject())
                        .filter(queue -> queue.members() instanceof Members.Listed listed
                                && !listed.names().stream().allMatch(read.nodes()::has))
                        .isPresent();
    }

    /** The wiring keeps a link that leads nowhere or round a cycle, unless it is of a topology that is not modelled. */
    private static boolean isOfALink(Fault fault, Set<Link> links) {
        return fault.line().defines("SwitchName")
                && fault.names().stream()
                        .anyMatch(
                                child -> links.contains(Link.parent(fault.line().subject(), child)));
    }
}
