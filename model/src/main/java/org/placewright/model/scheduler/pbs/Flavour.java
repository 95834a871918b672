package org.placewright.model.scheduler.pbs;

import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.settings.PassthroughSettings;

/** PBS and Torque have one ancestor, and share most rules of the server. */
public enum Flavour {
    PBS("PBS", PassthroughSettings.Dialect.PBS),
    TORQUE("Torque", PassthroughSettings.Dialect.TORQUE);

    private final String label;
    private final PassthroughSettings.Dialect dialect;

    Flavour(String label, PassthroughSettings.Dialect dialect) {
        this.label = label;
        this.dialect = dialect;
    }

    /** That whose settings the cluster keeps, if any. The server's count before those of queues and nodes. */
    public static Optional<Flavour> of(Cluster cluster) {
        return Stream.of(values())
                .filter(flavour -> flavour.isIn(cluster.settings().passthrough()))
                .findFirst()
                .or(() -> Stream.of(values())
                        .filter(flavour -> cluster.queues().stream()
                                        .map(Queue::passthrough)
                                        .anyMatch(flavour::isIn)
                                || !cluster.nodes()
                                        .having(spec -> flavour.isIn(spec.passthrough()))
                                        .isEmpty())
                        .findFirst());
    }

    private boolean isIn(PassthroughSettings kept) {
        return !kept.of(dialect).isEmpty()
                || (this == PBS
                        && !kept.of(PassthroughSettings.Dialect.PBS_RESOURCES).isEmpty());
    }

    public String label() {
        return label;
    }

    public PassthroughSettings.Dialect dialect() {
        return dialect;
    }
}
