package org.placewright.model.format.markdown;

import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** A job for the users' guide. Cores and GPUs are those on each node, and an empty name is not asked for. */
record ExampleJob(
        String queue,
        String account,
        String qos,
        int nodes,
        int cores,
        long gpus,
        String gpuType,
        String tag,
        boolean isArray,
        long seconds) {
    static final int TASKS = 10;

    private static final long HOUR = 3_600;

    /** The least that the queue takes, for an hour at most. */
    static ExampleJob in(Cluster cluster, Queue queue) {
        Map<String, String> kept = queue.passthrough().anyCase(PassthroughSettings.Dialect.SLURM);
        return new ExampleJob(
                cluster.queues().isEmpty() ? "" : queue.name(),
                firstOf(kept.get("AllowAccounts")),
                firstOf(kept.get("AllowQos")),
                queue.get(Settings.MIN_NODES).orElse(1),
                1,
                0,
                "",
                "",
                false,
                Math.min(HOUR, queue.get(Settings.MAX_TIME).orElse(HOUR)));
    }

    private static String firstOf(@Nullable String list) {
        return Stream.ofNullable(list)
                .flatMap(names -> Words.list(names).stream())
                .filter(name -> !name.equalsIgnoreCase("ALL"))
                .findFirst()
                .orElse("");
    }

    ExampleJob sized(int nodeCount, int coreCount) {
        return new ExampleJob(
                queue, account, qos, Math.max(nodes, nodeCount), coreCount, gpus, gpuType, tag, isArray, seconds);
    }

    ExampleJob withGpu(String type) {
        return new ExampleJob(queue, account, qos, nodes, cores, 1, type, tag, isArray, seconds);
    }

    ExampleJob tagged(String name) {
        return new ExampleJob(queue, account, qos, nodes, cores, gpus, gpuType, name, isArray, seconds);
    }

    ExampleJob asArray() {
        return new ExampleJob(queue, account, qos, nodes, cores, gpus, gpuType, tag, true, seconds);
    }

    /** Whether its names can stand in a script without quotes. */
    boolean hasPlainNames() {
        return Stream.of(queue, account, qos, gpuType, tag).allMatch(name -> name.matches("|\\w[\\w.:-]*"));
    }
}
