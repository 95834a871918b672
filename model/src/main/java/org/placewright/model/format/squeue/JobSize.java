package org.placewright.model.format.squeue;

import static org.placewright.model.resource.ResourceKind.CORES;
import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.format.slurm.SlurmValues;
import org.placewright.model.format.slurm.TresText;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.Words;

/**
 * What a listed job asks for, and what that comes to in all.
 *
 * @param request with the sbatch options that would ask for the same
 */
record JobSize(Request request, KnownAmounts totals) {
    /** All that the size follows from. */
    static final List<JobField> FIELDS = List.of(
            JobField.NODES,
            JobField.CPUS,
            JobField.TASKS,
            JobField.TASKS_PER_NODE,
            JobField.MIN_MEMORY,
            JobField.TRES,
            JobField.TRES_PER_JOB,
            JobField.TRES_PER_NODE,
            JobField.TRES_PER_TASK,
            JobField.TRES_PER_SOCKET,
            JobField.FEATURES,
            JobField.REQUEUE,
            JobField.EXCLUSIVE,
            JobField.OVER_SUBSCRIBE,
            JobField.PARTITION);

    private static final Pattern NODE_COUNT = Pattern.compile("(?:^|,)node=(\\d+)");

    static JobSize of(JobRecord job) {
        KnownAmounts totals = TresText.amounts(job.text(JobField.TRES));
        int nodes = count(job, JobField.NODES);
        if (nodes == 0) {
            nodes = NODE_COUNT
                    .matcher(job.text(JobField.TRES))
                    .results()
                    .mapToInt(found -> SlurmValues.nodeCount(found.group(1)))
                    .sum();
        }
        if (!totals.knows(CORES) && count(job, JobField.CPUS) > 0) {
            totals = totals.with(CORES, count(job, JobField.CPUS));
        }
        int cpus = totals.resources().cores();
        long least = job.text(JobField.MIN_MEMORY).isEmpty() ? 0 : TresText.mebibytes(job.text(JobField.MIN_MEMORY));
        if (!totals.knows(MEMORY) && least > 0 && cpus > 0 && cpus == nodes) {
            totals = totals.with(MEMORY, least * nodes);
        }
        totals = withGpus(totals, job, nodes);

        List<String> options = new ArrayList<>();
        if (nodes > 1 || cpus < 2) {
            options.add("--nodes=" + Math.max(1, nodes));
        }
        int tasks = count(job, JobField.TASKS) > 0 && cpus % count(job, JobField.TASKS) == 0
                ? count(job, JobField.TASKS)
                : cpus;
        // An exclusive job that runs shows all the CPUs of its nodes, which its tasks did not ask for.
        boolean isExclusive = job.text(JobField.EXCLUSIVE).matches("NODE|TOPO");
        if (cpus > 0) {
            options.add("--ntasks=" + tasks);
            if (cpus > tasks && !isExclusive) {
                options.add("--cpus-per-task=" + cpus / tasks);
            }
        }
        if (count(job, JobField.TASKS_PER_NODE) > 0 && tasks == count(job, JobField.TASKS)) {
            options.add("--ntasks-per-node=" + count(job, JobField.TASKS_PER_NODE));
        }
        memoryOption(totals.resources().amount(MEMORY), least, nodes, cpus).ifPresent(options::add);
        gpuOption(job, totals.resources(), tasks).ifPresent(options::add);
        if (!job.text(JobField.FEATURES).isEmpty()) {
            options.add("--constraint=" + job.text(JobField.FEATURES));
        }
        if (isExclusive) {
            options.add("--exclusive");
        }
        if (job.text(JobField.EXCLUSIVE).equalsIgnoreCase("USER")
                || job.text(JobField.OVER_SUBSCRIBE).equals("USER")) {
            options.add("--exclusive=user");
        }
        String others = Words.list(job.text(JobField.TRES_PER_NODE)).stream()
                .map(item -> item.replaceFirst("^gres[:/]", "").replace('=', ':'))
                .filter(item -> !item.matches("gpu(:.*)?|N/A"))
                .collect(Collectors.joining(","));
        if (!others.isEmpty()) {
            options.add("--gres=" + others);
        }
        if (job.text(JobField.REQUEUE).matches("0|false")) {
            options.add("--no-requeue");
        }
        return new JobSize(
                ListedJobs.sized(nodes, cpus)
                        .inQueues(Words.list(job.text(JobField.PARTITION)))
                        .withOptions(List.of(new JobOption.Unparsed(Submission.Syntax.SLURM, List.copyOf(options)))),
                totals);
    }

    /** A job's TRES has its GPUs only where the site accounts for them, and not always then, so what it asked for counts too. */
    private static KnownAmounts withGpus(KnownAmounts totals, JobRecord job, int nodes) {
        List<Amount> perTask = TresText.gpus(job.text(JobField.TRES_PER_TASK));
        List<Amount> most = totals.resources().amounts(GPUS);
        for (List<Amount> asked : List.of(
                TresText.gpus(job.text(JobField.TRES_PER_JOB)),
                Resources.of(TresText.gpus(job.text(JobField.TRES_PER_NODE)))
                        .times(nodes)
                        .amounts(),
                Resources.of(perTask).times(count(job, JobField.TASKS)).amounts())) {
            boolean namesTheType = TresText.count(asked) == TresText.count(most)
                    && most.stream().allMatch(some -> some.type().isEmpty());
            most = TresText.count(asked) > TresText.count(most) || namesTheType ? asked : most;
        }
        boolean asksForNone = Stream.of(JobField.TRES_PER_JOB, JobField.TRES_PER_NODE, JobField.TRES_PER_TASK)
                        .allMatch(job::has)
                && Stream.of(
                                JobField.TRES_PER_JOB,
                                JobField.TRES_PER_NODE,
                                JobField.TRES_PER_TASK,
                                JobField.TRES_PER_SOCKET)
                        .allMatch(field -> TresText.gpus(job.text(field)).isEmpty());
        return most.isEmpty() && !asksForNone ? totals : totals.with(GPUS, most);
    }

    /** The total shows whether the least memory is for each CPU or for each node. A least of 0 leaves it to the site. */
    private static Optional<String> memoryOption(long total, long least, int nodes, int cpus) {
        if (least == 0 || total == 0) {
            return Optional.empty();
        }
        return Optional.of(
                least * cpus == total && least * nodes != total
                        ? "--mem-per-cpu=" + least
                        : "--mem=" + total / Math.max(1, nodes));
    }

    private static Optional<String> gpuOption(JobRecord job, Resources totals, int tasks) {
        List<Amount> perNode = TresText.gpus(job.text(JobField.TRES_PER_NODE));
        List<Amount> perTask = TresText.gpus(job.text(JobField.TRES_PER_TASK));
        List<Amount> perJob = TresText.gpus(job.text(JobField.TRES_PER_JOB));
        if (!perNode.isEmpty()) {
            return Optional.of("--gpus-per-node=" + list(perNode));
        }
        if (!perTask.isEmpty() && tasks == count(job, JobField.TASKS)) {
            return Optional.of("--gpus-per-task=" + list(perTask));
        }
        return Optional.of(perJob.isEmpty() ? totals.amounts(GPUS) : perJob)
                .filter(some -> !some.isEmpty())
                .map(some -> "--gpus=" + list(some));
    }

    private static String list(List<Amount> gpus) {
        return gpus.stream().map(Amount::toString).collect(Collectors.joining(","));
    }

    /** The least of a range, or 0 if it is not given. squeue may print a number that is not set as 2^32 - 2. */
    private static int count(JobRecord job, JobField field) {
        String least = job.text(field).split("-", -1)[0];
        return least.isEmpty() || least.equals("*") || least.equals("4294967294") ? 0 : SlurmValues.nodeCount(least);
    }
}
