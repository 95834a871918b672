package org.placewright.model.site;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.job.UnlistedUse;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/**
 * Makes what the jobs hold on each node add up to the node's own figures, which are the truth. A job's total is first moved between
 * its nodes, from those that have too much to those that have too little. What is still too much is cut in proportion. What is
 * missing goes to the jobs whose amount is not known, by their cores, or else is {@link UnlistedUse}. The cost is linear in the
 * number of shares.
 */
public final class UseFitter {
    /** The jobs are in the order in which they were given. */
    public record Fitted(List<Job> jobs, List<UnlistedUse> unlisted) {}

    private static final List<ResourceKind> KINDS = ResourceKind.DECLARED;
    private static final int CORES = KINDS.indexOf(ResourceKind.CORES);

    /** One job's share of one node, while it is being corrected. */
    private static final class Part {
        final Job job;
        final Share share;
        final int node;
        final long[] amounts = new long[KINDS.size()];
        Resources fitted = Resources.NONE;

        Part(Job job, Share share, int node) {
            this.job = job;
            this.share = share;
            this.node = node;
            for (int kind = 0; kind < amounts.length; kind++) {
                amounts[kind] = share.held().amount(KINDS.get(kind));
            }
        }

        boolean isUnknown(int kind) {
            return !job.totals().knows(KINDS.get(kind)) && (kind != CORES || job.state() == JobState.RUNNING);
        }
    }

    private final NodeTable nodes;
    private final KnownAmounts[] figures;
    private final BitSet exclusive = new BitSet();
    private final BitSet busy = new BitSet();
    private final List<List<Part>> onNode;

    /** For each kind and node, the figure less what the jobs hold. It is 0 where there is no figure. */
    private final long[][] missing;

    private UseFitter(NodeTable nodes) {
        this.nodes = nodes;
        figures = new KnownAmounts[nodes.size()];
        Arrays.fill(figures, KnownAmounts.UNKNOWN);
        onNode = Stream.<List<Part>>generate(ArrayList::new).limit(nodes.size()).toList();
        missing = new long[KINDS.size()][nodes.size()];
    }

    /** The jobs are resolved on these nodes. The function gives a node's name here for its name in the reading. */
    public static Fitted fit(NodeTable nodes, List<Job> jobs, Reading reading, UnaryOperator<String> nodeName) {
        UseFitter fitter = new UseFitter(nodes);
        HostNames names = new HostNames(nodes.names());
        for (SiteNode listed : reading.nodes()) {
            int node = nodes.indexOf(names.resolve(nodeName.apply(listed.name())));
            if (node >= 0) {
                fitter.busy.set(node, listed.states().contains(SiteNode.State.BUSY));
                fitter.exclusive.set(node, listed.states().contains(SiteNode.State.EXCLUSIVE));
                fitter.figures[node] = listed.inUse();
            }
        }
        return fitter.fit(jobs, reading.output().listsJobs());
    }

    private Fitted fit(List<Job> jobs, boolean listsJobs) {
        List<List<Part>> ofJob = jobs.stream().map(this::parts).toList();
        for (int node = 0; node < nodes.size(); node++) {
            compare(node);
        }
        ofJob.stream().filter(parts -> parts.size() > 1).forEach(this::moveWithinJob);
        List<UnlistedUse> unlisted = new ArrayList<>();
        for (int node = 0; node < nodes.size(); node++) {
            KnownAmounts rest = settle(node, listsJobs);
            if (!rest.resources().isEmpty() || rest.kinds().size() < KINDS.size()) {
                unlisted.add(new UnlistedUse(nodes.get(node).name(), rest, busy.get(node)));
            }
        }
        return new Fitted(
                IntStream.range(0, jobs.size())
                        .mapToObj(at -> holding(jobs.get(at), ofJob.get(at)))
                        .toList(),
                unlisted);
    }

    private List<Part> parts(Job job) {
        if (!job.state().holdsNodes()) {
            return List.of();
        }
        List<Part> parts = new ArrayList<>(1);
        for (Share share : job.run().orElseThrow().shares()) {
            int node = nodes.indexOf(share.node());
            if (node >= 0) {
                Part part = new Part(job, share, node);
                parts.add(part);
                onNode.get(node).add(part);
            }
        }
        return parts;
    }

    private void compare(int node) {
        // The two listings are of different times if a job runs on a node that has nothing in use. The job then counts.
        if (figures[node].resources().isEmpty()
                && onNode.get(node).stream().anyMatch(part -> part.amounts[CORES] > 0)) {
            figures[node] = KnownAmounts.UNKNOWN;
        }
        for (int kind = 0; kind < KINDS.size(); kind++) {
            if (figures[node].knows(KINDS.get(kind))) {
                missing[kind][node] = figures[node].resources().amount(KINDS.get(kind));
                for (Part part : onNode.get(node)) {
                    missing[kind][node] -= part.amounts[kind];
                }
            }
        }
    }

    private void moveWithinJob(List<Part> parts) {
        for (int kind = 0; kind < KINDS.size(); kind++) {
            int to = 0;
            for (Part from : parts) {
                long least = kind == CORES ? 1 : 0;
                while (missing[kind][from.node] < 0 && from.amounts[kind] > least && to < parts.size()) {
                    long moved = Math.min(
                            missing[kind][parts.get(to).node],
                            Math.min(-missing[kind][from.node], from.amounts[kind] - least));
                    if (moved > 0) {
                        give(from, kind, -moved);
                        give(parts.get(to), kind, moved);
                    } else {
                        to++;
                    }
                }
            }
        }
    }

    private void give(Part part, int kind, long amount) {
        part.amounts[kind] += amount;
        missing[kind][part.node] -= amount;
    }

    /** Returns what no job accounts for. */
    private KnownAmounts settle(int node, boolean listsJobs) {
        List<Part> parts = onNode.get(node);
        Hardware hardware = nodes.get(node).hardware();
        if (exclusive.get(node)
                && missing[CORES][node] > 0
                && parts.stream().noneMatch(part -> part.isUnknown(CORES))) {
            // A job that has a whole host has no core of its own on some of its vnodes.
            boolean hasNoCores = parts.stream().allMatch(part -> part.amounts[CORES] == 0);
            spread(parts, CORES, part -> hasNoCores && part.job.state() == JobState.RUNNING ? 1 : part.amounts[CORES]);
        }
        boolean hasUnlistedJobs = (busy.get(node) && parts.isEmpty())
                || (missing[CORES][node] > 0 && parts.stream().noneMatch(part -> part.isUnknown(CORES)));
        Set<ResourceKind> known = new HashSet<>();
        for (int index = 0; index < KINDS.size(); index++) {
            int kind = index;
            // A suspended job may have given its part back.
            for (Part part : parts) {
                if (missing[kind][node] < 0 && part.job.state() == JobState.SUSPENDED) {
                    give(part, kind, Math.max(missing[kind][node], -part.amounts[kind]));
                }
            }
            // No device is shared, and Slurm's figure can lack those of a job that asked for them in all or for each
            // task.
            if (missing[kind][node] < 0 && !KINDS.get(kind).hasTypes()) {
                spread(parts, kind, part -> part.amounts[kind]);
            } else if (missing[kind][node] > 0 && (kind == CORES || missing[CORES][node] == 0)) {
                spread(
                        parts.stream().filter(part -> part.isUnknown(kind)).toList(),
                        kind,
                        part -> Math.max(1, part.amounts[CORES]));
            }
            if (figures[node].knows(KINDS.get(kind))
                    || (hardware.amount(KINDS.get(kind)) == 0
                            && !KINDS.get(kind).mayBeUnknown())
                    || (listsJobs && !hasUnlistedJobs && parts.stream().noneMatch(part -> part.isUnknown(kind)))) {
                known.add(KINDS.get(kind));
            }
        }
        DeviceTypes types = new DeviceTypes(hardware, figures[node].resources());
        List<Resources> named = parts.stream()
                .map(part -> types.takeNamed(part.share.held(), part.amounts))
                .toList();
        for (int at = 0; at < parts.size(); at++) {
            Part part = parts.get(at);
            part.fitted = types.takeRest(named.get(at), part.amounts);
            // No node gives a figure for a site's own resources.
            for (ResourceKind kind :
                    part.share.held().kinds().filter(ResourceKind::isGres).toList()) {
                part.fitted = part.fitted.with(kind, part.share.held().amounts(kind));
            }
        }
        return new KnownAmounts(
                types.takeRest(
                        slotsOfNoJob(node),
                        IntStream.range(0, KINDS.size())
                                .mapToLong(kind -> Math.max(0, missing[kind][node]))
                                .toArray()),
                known);
    }

    /** A node's figures name the slots of HTCondor that are claimed and run nothing. */
    private Resources slotsOfNoJob(int node) {
        return Resources.of(figures[node].resources().amounts().stream()
                .filter(amount -> amount.kind().isOfSlots())
                .toList());
    }

    /** Deals what their node is missing, or has too much, over some parts in proportion to their weights. */
    private void spread(List<Part> parts, int kind, ToLongFunction<Part> weight) {
        long weights = parts.stream().mapToLong(weight).sum();
        for (Part part : parts) {
            long own = weight.applyAsLong(part);
            if (own > 0) {
                give(part, kind, Math.round((double) missing[kind][part.node] * own / weights));
                weights -= own;
            }
        }
    }

    private static Job holding(Job job, List<Part> parts) {
        if (parts.stream().allMatch(part -> part.fitted.equals(part.share.held()))) {
            return job;
        }
        Run run = job.run().orElseThrow();
        Run fitted = new Run(
                run.queue(),
                run.started(),
                run.deadline(),
                parts.stream()
                        .map(part -> new Share(part.share.node(), part.fitted))
                        .toList(),
                run.spare(),
                run.hops());
        return job.mapRuns(any -> any.equals(run) ? fitted : any);
    }
}
