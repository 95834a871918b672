package org.placewright.model.format.pbs;

import static org.placewright.model.resource.ResourceKind.CORES;
import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.job.Share;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/** What one job of a listing holds, or asks for while it waits. Its memory is unknown unless it has asked for some. */
record JobAmounts(List<Share> shares, KnownAmounts totals) {
    static final String LIST = "Resource_List.";

    private static final Pattern COUNT = Pattern.compile("\\d{1,9}");
    private static final Pattern PER_NODE = Pattern.compile(":(ppn|gpus)=(\\d{1,6})");

    static JobAmounts of(ServerState.Entry job, boolean isWaiting) {
        Map<String, Resources> held = isWaiting
                ? Map.of()
                : job.get("exec_vnode")
                        .map(list -> list.as(Holdings::onVnodes))
                        .orElseGet(() -> Holdings.onHosts(job.text("exec_host"), job.text("exec_gpus")));
        KnownAmounts totals = held.isEmpty() ? asked(job) : sum(held.values());
        long perCore = memory(job, "pmem");
        // In Torque, mem is for the whole job and pmem for each core. PBS gives a job's memory with its chunks.
        if (!totals.knows(MEMORY) && job.get("exec_vnode").isEmpty()) {
            long memory = Math.max(
                    memory(job, "mem"),
                    isPbs(job)
                            ? 0
                            : Resources.product(perCore, totals.resources().cores()));
            if (memory > 0) {
                totals = totals.with(MEMORY, memory);
                held = withMemory(held, memory, totals.resources().cores());
            }
        }
        return new JobAmounts(
                held.entrySet().stream()
                        .map(node -> new Share(node.getKey(), node.getValue()))
                        .toList(),
                totals);
    }

    static boolean isPbs(ServerState.Entry job) {
        return job.get(LIST + "select").isPresent();
    }

    /** Torque's {@code -L}, which is not read. */
    static boolean asksByTasks(ServerState.Entry job) {
        return job.text("request_version").equals("2");
    }

    static int count(ServerState.Entry job, String key) {
        return COUNT.matcher(job.text(key)).matches() ? Integer.parseInt(job.text(key)) : 0;
    }

    private static KnownAmounts sum(Collection<Resources> held) {
        Resources all = Resources.of(
                ResourceKind.DECLARED,
                kind -> held.stream().mapToLong(one -> one.amount(kind)).sum());
        return new KnownAmounts(all, all.amount(MEMORY) > 0 ? Set.of(CORES, MEMORY, GPUS) : Set.of(CORES, GPUS));
    }

    private static KnownAmounts asked(ServerState.Entry job) {
        if (asksByTasks(job)) {
            return KnownAmounts.UNKNOWN;
        }
        long cores = count(job, LIST + "procs");
        long gpus = 0;
        String nodes = isPbs(job) ? "" : job.text(LIST + "nodes");
        for (String part : nodes.isEmpty() ? new String[0] : nodes.split("\\+", -1)) {
            String first = part.split("[:#]", 2)[0];
            long count = COUNT.matcher(first).matches() ? Long.parseLong(first) : 1;
            Map<String, Long> each = PER_NODE.matcher(part)
                    .results()
                    .collect(Collectors.toMap(
                            found -> found.group(1), found -> Long.valueOf(found.group(2)), (earlier, later) -> later));
            cores += count * each.getOrDefault("ppn", 1L);
            gpus += count * each.getOrDefault("gpus", 0L);
        }
        cores = cores > 0 ? cores : count(job, LIST + "ncpus");
        KnownAmounts totals = KnownAmounts.UNKNOWN.with(GPUS, Math.max(gpus, count(job, LIST + "ngpus")));
        return cores > 0 ? totals.with(CORES, cores) : totals;
    }

    private static long memory(ServerState.Entry job, String resource) {
        return job.get(LIST + resource)
                .map(size -> size.<Long>as(text -> Holdings.amount(MEMORY, text)))
                .orElse(0L);
    }

    /** Each node gets a part by its cores. */
    private static Map<String, Resources> withMemory(Map<String, Resources> held, long memory, int cores) {
        Map<String, Resources> all = new LinkedHashMap<>();
        long memoryLeft = memory;
        long coresLeft = cores;
        for (Map.Entry<String, Resources> node : held.entrySet()) {
            long part = coresLeft == 0
                    ? 0
                    : Math.round((double) memoryLeft * node.getValue().cores() / coresLeft);
            all.put(node.getKey(), node.getValue().plus(MEMORY.of(part)));
            memoryLeft -= part;
            coresLeft -= node.getValue().cores();
        }
        return all;
    }
}
