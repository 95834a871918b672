package org.placewright.model.workspace;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.settings.PassthroughSettings;

/** The memory that Slurm gives a job that asks for none. */
final class DefaultMemory {
    private DefaultMemory() {}

    /** As an option of sbatch. None where Slurm does not hand out memory. The partition's default comes before the cluster's, and with neither the job gets all of each node's. */
    static Optional<String> of(Cluster cluster, Request request) {
        SlurmConfig config = cluster.rules().config();
        Map<String, String> partition = request.queues().stream()
                .findFirst()
                .map(cluster::queue)
                .orElseGet(cluster::defaultQueue)
                .map(queue -> queue.passthrough().of(PassthroughSettings.Dialect.SLURM))
                .orElse(Collections.emptySortedMap());
        Function<RuleKey<Long>, Optional<Long>> ofPartition = key -> Optional.ofNullable(partition.get(key.name()))
                .filter(size -> size.matches("\\d{1,9}"))
                .map(Long::valueOf);
        boolean hasGpus = Chunk.total(request.chunks()).amount(ResourceKind.GPUS) > 0;
        boolean isHandedOut = Stream.concat(
                        config.values().list(SlurmConfig.SELECT_TYPE_PARAMETERS).stream(),
                        Stream.ofNullable(partition.get("SelectTypeParameters")))
                .anyMatch(flag -> flag.toUpperCase(Locale.ROOT).contains("MEMORY"));
        return Stream.of(
                        hasGpus
                                ? option("--mem-per-gpu", ofPartition.apply(SlurmConfig.DEF_MEM_PER_GPU))
                                : Optional.<String>empty(),
                        hasGpus
                                ? option("--mem-per-gpu", config.get(SlurmConfig.DEF_MEM_PER_GPU))
                                : Optional.<String>empty(),
                        option("--mem-per-cpu", ofPartition.apply(SlurmConfig.DEF_MEM_PER_CPU)),
                        option("--mem", ofPartition.apply(SlurmConfig.DEF_MEM_PER_NODE)),
                        option("--mem-per-cpu", config.get(SlurmConfig.DEF_MEM_PER_CPU)),
                        option("--mem", config.get(SlurmConfig.DEF_MEM_PER_NODE)),
                        Optional.of("--mem=0"))
                .flatMap(Optional::stream)
                .findFirst()
                .filter(any -> isHandedOut);
    }

    private static Optional<String> option(String name, Optional<Long> mebibytes) {
        return mebibytes.filter(size -> size > 0).map(size -> name + "=" + size);
    }
}
