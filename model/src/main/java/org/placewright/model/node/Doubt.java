package org.placewright.model.node;

import java.util.ArrayList;
import java.util.List;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** A figure of a node type that is allowed, but is probably a slip. */
public record Doubt(Figure figure, String question) {
    private static final int LEAST_MIB_PER_CPU = 128;
    private static final long MOST_MIB = 64L << 20;
    private static final int MOST_SOCKETS = 8;
    private static final int MOST_THREADS = 8;

    public enum Figure {
        SOCKETS,
        THREADS,
        MEMORY,
        RESERVE
    }

    public static List<Doubt> about(NodeType type) {
        List<Doubt> doubts = new ArrayList<>();
        Processors processors = type.processors();
        Memory memory = type.memory();
        long size = memory.installedMiB() > 0 ? memory.installedMiB() : memory.statedMiB();
        if (processors.sockets() > MOST_SOCKETS && processors.sockets() > processors.coresPerSocket()) {
            doubts.add(new Doubt(Figure.SOCKETS, processors + " is unusual; are the two figures swapped?"));
        }
        if (processors.threadsPerCore() > MOST_THREADS) {
            doubts.add(new Doubt(
                    Figure.THREADS,
                    processors.threadsPerCore()
                            + " threads in each core is unusual; is that the whole node's figure?"));
        }
        if (size > 0 && size < (long) LEAST_MIB_PER_CPU * processors.cpus()) {
            doubts.add(new Doubt(
                    Figure.MEMORY,
                    Words.number(size) + " MB is very little for " + Words.count(processors.cpus(), "core")
                            + "; did you mean " + size + "GB?"));
        }
        if (size > MOST_MIB) {
            doubts.add(new Doubt(
                    Figure.MEMORY, Sizes.roughMebibytes(size) + " is very much for one node; is the unit right?"));
        }
        if (memory.reservedMiB() > memory.forJobsMiB()) {
            doubts.add(
                    new Doubt(Figure.RESERVE, "the reserve is larger than what is left for jobs; is the unit right?"));
        }
        return doubts;
    }
}
