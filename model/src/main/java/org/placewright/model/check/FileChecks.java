package org.placewright.model.check;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.settings.FileFault;

/** The faults that were found in imported files, and that the cluster itself cannot show. */
record FileChecks(Cluster cluster) {
    Stream<Problem> run() {
        Optional<SlurmVersion> release = SlurmVersion.of(cluster.rules().config());
        return cluster.settings().faults().stream()
                .flatMap(stored -> stored.under(release).stream()
                        .map(fault -> Problem.of(
                                        fault.refused() ? Problem.Code.REFUSED_FILE : Problem.Code.MISTAKE_IN_FILE,
                                        fault.message(),
                                        List.of())
                                .fixedBy(dismissal(stored))));
    }

    private static Edit dismissal(FileFault fault) {
        return new Edit(
                "Dismiss this fault of " + fault.file() + ", which stays as it is",
                Edit.ofSettings(settings -> settings.withFaults(settings.faults().stream()
                                .filter(other -> !other.equals(fault))
                                .toList()))
                        .change());
    }
}
