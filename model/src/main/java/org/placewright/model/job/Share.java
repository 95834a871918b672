package org.placewright.model.job;

import java.util.List;
import org.placewright.model.node.Gpu;

/** What a job holds on one node. */
public record Share(String node, int cores, long memoryMiB, List<Gpu> gpus) {
    public Share {
        gpus = List.copyOf(gpus);
    }
}
