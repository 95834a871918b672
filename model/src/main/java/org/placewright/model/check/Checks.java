package org.placewright.model.check;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.text.Cancellation;

/** Runs every rule on a cluster. */
public final class Checks {
    private Checks() {}

    /** Errors first. */
    public static List<Problem> run(Cluster cluster, Fabric fabric) {
        return Stream.<Supplier<Stream<Problem>>>of(
                        () -> new FileChecks(cluster).run(),
                        () -> new ReferenceChecks(cluster).run(),
                        () -> new FabricChecks(cluster, fabric).run(),
                        () -> new QueueChecks(cluster, fabric).run(),
                        () -> new QueueLimitChecks(cluster).run(),
                        () -> new CableChecks(cluster, fabric).run(),
                        () -> new HardwareChecks(cluster).run(),
                        () -> new RackChecks(cluster).run(),
                        () -> new SetChecks(cluster, fabric).run(),
                        () -> new SettingChecks(cluster).run(),
                        () -> new SlurmChecks(cluster, fabric).run(),
                        () -> new PassthroughChecks(cluster).run(),
                        () -> new PbsChecks(cluster).run(),
                        () -> new TagChecks(cluster).run())
                .flatMap(rules -> {
                    Cancellation.check();
                    return rules.get();
                })
                .sorted(Comparator.comparing(Problem::code))
                .toList();
    }
}
