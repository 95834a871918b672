package org.placewright.model.format.workload;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.SlurmSize;

/** What a job of a log asked for beyond its cores and nodes. An amount is the job's total, and is 0 if it is not given. */
record LoggedNeeds(int cores, long memoryMiB, List<SlurmSize.Gres> gres) {
    Request addTo(Request request, int held, int nodes) {
        Map<SlurmSize.Count, Long> counts = new EnumMap<>(SlurmSize.Count.class);
        if (cores > 0 && cores < held) {
            counts.put(SlurmSize.Count.MIN_CPUS, (long) cores);
        }
        if (memoryMiB > 0) {
            counts.put(SlurmSize.Count.MEMORY_PER_NODE, Math.max(1, memoryMiB / Math.max(1, nodes)));
        }
        return counts.isEmpty() && gres.isEmpty() && !request.needsWholeNodes()
                ? request
                : request.with(new JobOption.Sbatch(new SlurmSize(counts, Set.of(), gres, List.of())));
    }

    static SlurmSize.Gres inAll(String name, String type, long count) {
        return new SlurmSize.Gres(name, type, count, 0, 0, 0);
    }
}
