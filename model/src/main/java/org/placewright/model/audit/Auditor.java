package org.placewright.model.audit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Job;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.placement.Placer;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.RunLog;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.settings.Placement;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/**
 * Goes through a log's runs in the order of their starts. It keeps two accounts of what is free: as it really was, and as it would have
 * been had compact placed every run at its real start. A run costs two placements.
 */
public final class Auditor {
    private static final int MOST_EXAMPLES = 20;
    private static final double SAME_HOPS = 1e-6;
    private static final Pattern AFTER_THE_HOST = Pattern.compile("[.\\[].*");

    private final SchedulingContext context;
    private final NodeTable nodes;
    private final RunLog log;
    private final Leaves leaves;
    private final Tally all = new Tally();
    private final SortedMap<Integer, Tally> bySize = new TreeMap<>();
    private final SortedMap<String, Tally> byQueue = new TreeMap<>(NaturalOrder.NAMES);
    private final SortedMap<String, Tally> byUser = new TreeMap<>(NaturalOrder.NAMES);
    private final PriorityQueue<Spread> worst = new PriorityQueue<>(Comparator.comparingDouble(Spread::excess));
    private final Set<String> strangers = new HashSet<>();
    private final BitSet withStrangers = new BitSet();
    private final Map<String, Integer> byHost = new HashMap<>();
    private int unjoined;
    private int withoutRoom;

    private Auditor(Cluster cluster, RunLog log) {
        this.log = log;
        context = SchedulingContext.of(cluster);
        nodes = cluster.nodes();
        leaves = new Leaves(nodes, context.fabric());
        IntStream.range(0, nodes.size())
                .forEach(node -> byHost.merge(hostOf(nodes.get(node).name()), node, (one, other) -> -1));
    }

    /** Interrupting its thread cancels it. */
    public static Audit audit(Cluster cluster, RunLog log, Progress progress) {
        return new Auditor(cluster, log).run(progress);
    }

    private Audit run(Progress progress) {
        int[][] placed = IntStream.range(0, log.size()).mapToObj(this::known).toArray(int[][]::new);
        long[] starts = IntStream.range(0, log.size())
                .mapToLong(at -> log.get(at).started().orElse(0))
                .toArray();
        Needs needs = new Needs(context, leaves, log, placed);
        Placer placer = Placer.of(Placement.COMPACT, context.fabric());
        Occupancy real = new Occupancy(needs.sizes(), placer);
        Occupancy compact = new Occupancy(needs.sizes(), placer);
        for (int at : IntStream.range(0, log.size())
                .boxed()
                .sorted(Comparator.comparingLong(index -> starts[index]))
                .mapToInt(Integer::intValue)
                .toArray()) {
            Cancellation.check();
            progress.at((double) all.runs() / log.size());
            Job run = log.get(at);
            List<Tally> tallies =
                    log.hasEnded(at) ? talliesOf(run, log.nodesOf(at).size()) : List.of();
            tallies.forEach(tally -> tally.add(run, log.nodesOf(at).size(), log.testsItsLimit(at)));
            int[] own = placed[at];
            if (own.length > 0) {
                Need need = needs.of(run, own);
                real.advanceTo(starts[at]);
                compact.advanceTo(starts[at]);
                Optional<int[]> chosen = withStrangers.get(at) ? Optional.empty() : compact.place(need, own);
                if (own.length > 1 && log.hasEnded(at) && !withStrangers.get(at)) {
                    count(spread(run, own, need, real.place(need, own), chosen), tallies);
                }
                real.take(own, need, starts[at] + LoggedJobs.runSeconds(run));
                compact.take(chosen.orElse(own), need, starts[at] + LoggedJobs.runSeconds(run));
            }
        }
        progress.at(1);
        List<Spread> examples = worst.stream()
                .sorted(Comparator.comparingDouble(spread -> -spread.excess()))
                .toList();
        return new Audit(
                all,
                bySize,
                byQueue,
                byUser,
                examples,
                Stream.of(
                                new PlacementFindings(context, log.isOfPbs(), all, examples).found(),
                                TimeLimitFindings.of(context.cluster(), log, all, byUser),
                                ofStrangers().stream())
                        .flatMap(some -> some)
                        .toList(),
                notes(),
                log.skips());
    }

    /** Those of a run's nodes that are on a switch. A name may differ from the cluster's by a domain, or by the number of a vnode. */
    private int[] known(int run) {
        IntStream.Builder found = IntStream.builder();
        for (String name : log.nodesOf(run)) {
            int node = nodes.has(name)
                    ? nodes.indexOf(name)
                    : nodes.has(hostOf(name))
                            ? nodes.indexOf(hostOf(name))
                            : name.contains(".") ? -1 : byHost.getOrDefault(hostOf(name), -1);
            if (node >= 0 && leaves.has(node)) {
                found.add(node);
            } else {
                withStrangers.set(run);
                if (log.hasEnded(run)) {
                    strangers.add(name);
                }
            }
        }
        return found.build().distinct().sorted().toArray();
    }

    private static String hostOf(String name) {
        return AFTER_THE_HOST.matcher(name).replaceFirst("");
    }

    private List<Tally> talliesOf(Job run, int size) {
        return List.of(
                all,
                size == 0 ? new Tally() : bySize.computeIfAbsent(LoggedJobs.sizeClass(size), any -> new Tally()),
                byQueue.computeIfAbsent(orNone(run.queue()), any -> new Tally()),
                byUser.computeIfAbsent(orNone(run.request().user()), any -> new Tally()));
    }

    private Spread spread(Job run, int[] own, Need need, Optional<int[]> best, Optional<int[]> compact) {
        Fabric fabric = context.fabric();
        OptionalDouble hops = fabric.meanHops(own);
        Optional<Spread.Place> better = best.map(other -> new Spread.Place(
                        nodes.names(NodeSet.of(other)),
                        leaves.names(other),
                        fabric.meanHops(other).orElse(Double.POSITIVE_INFINITY)))
                .filter(place -> hops.isPresent() && place.hops() < hops.getAsDouble() - SAME_HOPS);
        return new Spread(
                run,
                nodes.names(NodeSet.of(own)),
                leaves.names(own),
                Math.min(leaves.count(own), need.fewestLeaves(own.length)),
                hops,
                better,
                compact.map(fabric::meanHops).orElse(OptionalDouble.empty()));
    }

    private void count(Spread spread, List<Tally> tallies) {
        tallies.forEach(tally -> tally.add(spread));
        unjoined += spread.hops().isEmpty() ? 1 : 0;
        withoutRoom += spread.hops().isPresent() && spread.compactHops().isEmpty() ? 1 : 0;
        if (spread.better().isPresent() && worst.add(spread) && worst.size() > MOST_EXAMPLES) {
            worst.remove();
        }
    }

    private Optional<Audit.Finding> ofStrangers() {
        if (!context.fabric().hasSwitches() && all.multiNode().orElse(0) > 0 && strangers.isEmpty()) {
            return Optional.of(new Audit.Finding(
                    Audit.Code.NODES_NOT_IN_FABRIC,
                    all.multiNode().orElse(0),
                    "The cluster has no switches, so the leaves and hops say nothing",
                    "Every run counts as on one leaf.",
                    "Import a topology.conf with switches, or a scan of the fabric, and audit again."));
        }
        long runs = withStrangers.stream().filter(log::hasEnded).count();
        return strangers.isEmpty()
                ? Optional.empty()
                : Optional.of(new Audit.Finding(
                        Audit.Code.NODES_NOT_IN_FABRIC,
                        runs,
                        Words.count(runs, "run")
                                + " had nodes that are not in the cluster, or on no switch, so their leaves and hops are not known",
                        "The nodes are " + HostList.brief(strangers) + ".",
                        "Import the nodes and the cabling as they were at the time of the log, and audit again."));
    }

    private List<String> notes() {
        if (all.multiNode().isEmpty()) {
            return List.of(
                    "The log does not name each job's nodes, so only the time limits are audited. With sacct, add the columns Start and NodeList.");
        }
        List<String> notes = new ArrayList<>(
                List.of(
                        "Each run of a job counts. Leaves and hops are means over the runs on several nodes, and hops are by shortest paths.",
                        "A node counts as free for a run if it had the cores, memory and GPUs, and is in the run's queue and has its features, as far as the cluster and the log give those. A run that had not ended holds its nodes until its limit. The log does not say which nodes were down, reserved, or held by jobs that it lacks."));

        if (unjoined > 0) {
            notes.add("The hops leave out " + Words.count(unjoined, "run") + " on nodes that no cables join.");
        }
        if (withoutRoom > 0) {
            notes.add("Under compact, " + Words.count(withoutRoom, "run")
                    + " on several nodes would have found no room at the real start. The real nodes count for those.");
        }
        return notes;
    }

    private static String orNone(String name) {
        return name.isEmpty() ? "(none)" : name;
    }
}
