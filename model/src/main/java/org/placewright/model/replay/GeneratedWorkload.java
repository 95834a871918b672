package org.placewright.model.replay;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * A seeded, made-up workload of whole-node jobs. Each goes to a queue by its share of the nodes. Half the sizes are
 * powers of two and half log-uniform, up to a quarter of the queue; runs are log-uniform from two minutes to eight hours,
 * and are estimated up to three times too long. Arrivals are a Poisson process.
 *
 * @param load the share of the cores that the jobs would keep busy
 */
public record GeneratedWorkload(int jobs, double load, long seed) {
    public static final GeneratedWorkload DEFAULT = new GeneratedWorkload(1000, 0.85, 1);
    public static final int MAX_JOBS = 5_000_000;

    private static final double SHORTEST_RUN = 120;
    private static final double LONGEST_RUN = 8 * 3600;
    private static final int USERS = 12;

    private record QueueSize(Queue queue, int nodes, int coresEach) {}

    private record DrawnJob(QueueSize size, int nodes, long run, long estimate) {}

    public GeneratedWorkload {
        if (jobs < 1 || jobs > MAX_JOBS || !(load >= 0.01 && load <= 10)) {
            throw new Refusal("a workload has 1 to " + Words.number(MAX_JOBS) + " jobs, and a load from 0.01 to 10");
        }
    }

    public Trace on(Cluster cluster) {
        List<QueueSize> sizes = cluster.effectiveQueues().stream()
                .flatMap(queue -> sizeOf(cluster, queue).stream())
                .toList();
        if (sizes.isEmpty()) {
            throw new Refusal("no queue has a node that takes jobs, so there is nothing to make a workload for");
        }
        Random random = new Random(seed);
        List<DrawnJob> drawn =
                IntStream.range(0, jobs).mapToObj(job -> draw(sizes, random)).toList();
        double work = drawn.stream()
                .mapToDouble(job -> (double) job.nodes() * job.size().coresEach() * job.run())
                .sum();
        double gap = work
                / jobs
                / load
                / cluster.nodes().cores(NodeSet.union(sizes.stream().map(size -> cluster.members(size.queue()))));
        List<Job> made = new PackedJobs();
        double clock = 0;
        for (DrawnJob job : drawn) {
            Request request = LoggedJobs.by(
                            "user" + (1 + random.nextInt(USERS)),
                            cluster.queues().isEmpty() ? "" : job.size().queue().name())
                    .withChunks(LoggedJobs.size(job.nodes() * job.size().coresEach(), 0))
                    .timed(job.estimate(), job.run());
            made.add(LoggedJobs.of(made.size() + 1L, Integer.toString(made.size() + 1), request, (long) clock));
            clock -= gap * StrictMath.log(1 - random.nextDouble());
        }
        return new Trace(made, new SkippedLines("the generated workload"));
    }

    private static Optional<QueueSize> sizeOf(Cluster cluster, Queue queue) {
        int[] cores = cluster.nodes().stream(cluster.members(queue))
                .filter(node -> node.health() == Health.UP)
                .mapToInt(node -> node.hardware().cores())
                .filter(count -> count > 0)
                .sorted()
                .toArray();
        boolean open = queue.is(Settings.ENABLED)
                && queue.is(Settings.STARTED)
                && queue.destinations().isEmpty();
        return open && cores.length > 0
                ? Optional.of(new QueueSize(queue, cores.length, cores[cores.length / 2]))
                : Optional.empty();
    }

    private static DrawnJob draw(List<QueueSize> sizes, Random random) {
        int ticket = random.nextInt(sizes.stream().mapToInt(QueueSize::nodes).sum());
        int chosen = 0;
        for (; ticket >= sizes.get(chosen).nodes(); chosen++) {
            ticket -= sizes.get(chosen).nodes();
        }
        QueueSize size = sizes.get(chosen);
        Queue queue = size.queue();
        int largest = Math.min(
                Math.max(Math.min(2, size.nodes()), size.nodes() / 4),
                queue.get(Settings.MAX_NODES).orElse(Integer.MAX_VALUE));
        int width = (int) StrictMath.pow(largest + 1.0, random.nextDouble());
        long longest = queue.get(Settings.MAX_TIME).orElse(Run.FOREVER);
        long run = Math.min(
                longest, Math.round(SHORTEST_RUN * StrictMath.pow(LONGEST_RUN / SHORTEST_RUN, random.nextDouble())));
        return new DrawnJob(
                size,
                Math.max(
                        queue.get(Settings.MIN_NODES).orElse(1),
                        random.nextBoolean() ? Integer.highestOneBit(width) : width),
                run,
                Math.min(longest, 60 * (long) Math.ceil(run * (1 + 2 * random.nextDouble()) / 60)));
    }
}
