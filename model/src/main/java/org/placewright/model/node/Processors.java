package org.placewright.model.node;

import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * A node's sockets, cores and threads.
 *
 * @param cpus all its threads, which a scheduler hands out as cores
 * @param sockets 0 if only the number of CPUs is known
 */
public record Processors(int cpus, int sockets, int threadsPerCore) {
    public static Processors withoutLayout(int cpus) {
        return new Processors(cpus, 0, 1);
    }

    public static Processors of(int sockets, int coresPerSocket, int threadsPerCore) {
        if (sockets < 1 || coresPerSocket < 1 || threadsPerCore < 1) {
            throw new Refusal("a node has at least one socket, one core in each, and one thread in each core");
        }
        if ((double) sockets * coresPerSocket * threadsPerCore > Hardware.MAX_CORES) {
            throw new Refusal(
                    "sockets, cores and threads multiply to more than " + Words.number(Hardware.MAX_CORES) + " CPUs");
        }
        return new Processors(sockets * coresPerSocket * threadsPerCore, sockets, threadsPerCore);
    }

    public boolean hasLayout() {
        return sockets > 0;
    }

    /** Without a layout, all its cores. */
    public int coresPerSocket() {
        return cpus / Math.max(1, sockets) / threadsPerCore;
    }

    @Override
    public String toString() {
        return hasLayout()
                ? Words.count(sockets, "socket") + " of " + Words.count(coresPerSocket(), "core")
                        + (threadsPerCore > 1 ? " with " + threadsPerCore + " threads each" : "")
                : Words.count(cpus, "core");
    }
}
