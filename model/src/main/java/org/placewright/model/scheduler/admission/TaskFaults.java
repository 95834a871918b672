package org.placewright.model.scheduler.admission;

import java.util.Optional;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.slurm.NodeLayouts;
import org.placewright.model.scheduler.slurm.Topology;
import org.placewright.model.text.Words;

/** Requests that Slurm refuses or never starts, because it sets too few CPUs aside for their tasks. */
final class TaskFaults {
    private TaskFaults() {}

    static Optional<String> of(Demand demand, NodeLayouts layouts) {
        return overcommitted(demand).or(() -> uncounted(demand)).or(() -> onCountedNodes(demand, layouts));
    }

    private static Optional<String> overcommitted(Demand demand) {
        long tasks = demand.tasks() > 0 ? demand.tasks() : (long) demand.tasksPerNode() * demand.leastNodes();
        return demand.overcommits()
                        && demand.size().has(SlurmSize.Count.CPUS_PER_TASK)
                        && demand.cpusPerGpu() == 0
                        && !demand.hasCpusForOneTask()
                        && !demand.wholeNodes()
                        && tasks > demand.wantedNodes() * tasksIn(demand.cpusPerNode(), demand)
                ? Optional.of(
                        "with --overcommit and --cpus-per-task, Slurm finds room for only one task on each node, and keeps the job waiting")
                : Optional.empty();
    }

    /** Under a topology it would go on to take a node for each task. */
    private static Optional<String> uncounted(Demand demand) {
        return demand.hasCpusForOneTask()
                        && !demand.overcommits()
                        && !demand.wholeNodes()
                        && demand.partition().topology() instanceof Topology.Flat
                ? Optional.of("with --ntasks-per-gpu, Slurm sets aside the CPUs of only one of its "
                        + Words.count(demand.tasks(), "task") + "; use --ntasks and --gpus")
                : Optional.empty();
    }

    /** Slurm first chooses the nodes for each counted feature, and tries to lay all the tasks out on those. */
    private static Optional<String> onCountedNodes(Demand demand, NodeLayouts layouts) {
        if (demand.tasksPerNode() > 0 || demand.overcommits()) {
            return Optional.empty();
        }
        return demand.nodes().counted().stream()
                .filter(feature -> {
                    int cpus = demand.wholeNodes()
                            ? feature.nodes().stream()
                                    .map(node -> layouts.of(node).cpus())
                                    .max()
                                    .orElse(0)
                            : demand.cpusPerNode();
                    return demand.tasks() > feature.count() * tasksIn(cpus, demand);
                })
                .findFirst()
                .map(feature -> "Slurm tries to fit all its " + Words.count(demand.tasks(), "task") + " on the "
                        + Words.count(feature.count(), "node")
                        + " with a counted feature, and keeps the job waiting; use --ntasks-per-node");
    }

    private static long tasksIn(int cpus, Demand demand) {
        return cpus / demand.cpusPerTask();
    }
}
