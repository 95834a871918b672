package org.placewright.model.scheduler.slurm;

import java.util.Optional;
import org.placewright.model.text.Sizes;

/** An amount of memory as Slurm's settings and options give it. For each node, 0 is all of it. */
public record Memory(Per per, long mebibytes) {
    public static final Memory ALL = new Memory(Per.NODE, 0);
    public static final Memory NONE = new Memory(Per.CPU, 0);

    public enum Per {
        NODE,
        CPU,
        GPU
    }

    /** From a pair of settings, of which Slurm takes only one. Neither is set if both are 0. */
    static Optional<Memory> of(long perCpu, long perNode) {
        return perCpu + perNode == 0
                ? Optional.empty()
                : Optional.of(perCpu > 0 ? new Memory(Per.CPU, perCpu) : new Memory(Per.NODE, perNode));
    }

    @Override
    public String toString() {
        return equals(ALL)
                ? "all of a node's memory"
                : Sizes.roughMebibytes(mebibytes) + " for each " + (per == Per.NODE ? "node" : per.name());
    }
}
