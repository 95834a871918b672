package org.placewright.model.format.pbs;

import static org.placewright.model.resource.ResourceKind.CORES;
import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.format.exchange.NodeListing;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.Sizes;

/** What {@code pbsnodes} says beyond the design: each node's state, what is in use on it, and which jobs it runs. */
final class PbsNodeListing {
    private static final Pattern JOB = Pattern.compile("(?:([\\d,-]++)/)?(\\d[^\\s,/]*+)(/\\d++)?");
    private static final Pattern GPU_STATE = Pattern.compile("gpu_state=(\\w+)");
    private static final String ASSIGNED = "resources_assigned.";

    private PbsNodeListing() {}

    /** The state is that of {@link NodeStates#asTransient}. */
    static NodeListing of(ServerState printed, PbsVariant variant) {
        List<SiteNode> nodes = new ArrayList<>();
        List<ListedJobs.OnNode> jobs = new ArrayList<>();
        for (ServerState.Entry node : printed.all(ServerState.Kind.NODE)) {
            node.place().check(() -> {
                List<String> words = NodeStates.printedStates(node);
                boolean isExclusive = words.contains("job-exclusive");
                Map<String, Integer> slots = slots(node.text("jobs"));
                int taken = slots.values().stream().mapToInt(Integer::intValue).sum();
                KnownAmounts inUse =
                        variant == PbsVariant.PBS ? assigned(node, !slots.isEmpty()) : ofTorque(node, taken);
                // PBS also lists a slot for a job that has no core on a vnode, and its JSON lists none.
                boolean slotsAreCores = variant == PbsVariant.TORQUE
                        || (!isExclusive && taken <= inUse.amount(CORES).orElse(taken));
                slots.forEach((id, count) -> jobs.add(new ListedJobs.OnNode(
                        id,
                        "",
                        0,
                        node.name(),
                        slotsAreCores && count > 0 ? KnownAmounts.UNKNOWN.with(CORES, count) : KnownAmounts.UNKNOWN)));
                nodes.add(new SiteNode(
                        node.name(),
                        states(words, !slots.isEmpty()),
                        Optional.empty(),
                        isExclusive
                                ? inUse.with(
                                        CORES,
                                        amount(
                                                        node,
                                                        variant == PbsVariant.PBS
                                                                ? DefaultChunks.AVAILABLE + ".ncpus"
                                                                : "np",
                                                        CORES)
                                                .orElse(1))
                                : inUse));
            });
        }
        return new NodeListing(nodes, ListedJobs.onNodes(jobs.stream()));
    }

    private static Set<SiteNode.State> states(List<String> words, boolean hasJobs) {
        Set<SiteNode.State> states = EnumSet.noneOf(SiteNode.State.class);
        if (words.stream().anyMatch(word -> word.startsWith("offline"))) {
            states.add(SiteNode.State.DRAINED);
        }
        if (words.contains("resv-exclusive") || words.contains("reserve")) {
            states.add(SiteNode.State.RESERVED);
        }

        if (words.contains("job-exclusive")) {
            states.add(SiteNode.State.EXCLUSIVE);
        }
        if (hasJobs) {
            states.add(SiteNode.State.BUSY);
        }
        return states;
    }

    /** PBS writes {@code 7.head/0, 7.head/1}, and Torque {@code 0-1/7.head}. */
    private static Map<String, Integer> slots(String jobs) {
        Map<String, Integer> slots = new LinkedHashMap<>();
        Matcher job = JOB.matcher(jobs);
        while (job.find()) {
            slots.merge(
                    job.group(2),
                    job.group(1) != null ? Holdings.slots(job.group(1)) : job.group(3) != null ? 1 : 0,
                    Integer::sum);
        }
        return slots;
    }

    /** PBS leaves out a resource of which it has handed out nothing. The figures include a reservation that has begun. */
    private static KnownAmounts assigned(ServerState.Entry node, boolean hasJobs) {
        if (hasJobs
                && node.settings().stream().noneMatch(setting -> setting.key().startsWith(ASSIGNED))) {
            return KnownAmounts.UNKNOWN;
        }
        KnownAmounts inUse = KnownAmounts.UNKNOWN;
        for (Map.Entry<String, ResourceKind> kind : Holdings.KINDS.entrySet()) {
            // A server's counters can go wrong, and fall below 0.
            if (!node.text(ASSIGNED + kind.getKey()).startsWith("-")) {
                inUse = inUse.with(
                        kind.getValue(),
                        amount(node, ASSIGNED + kind.getKey(), kind.getValue()).orElse(0));
            }
        }
        return inUse;
    }

    /** Torque hands out slots and GPUs, and keeps no account of memory. Only a node with NVIDIA's library reports on its GPUs. */
    private static KnownAmounts ofTorque(ServerState.Entry node, int slots) {
        if (node.text("jobs").isEmpty()) {
            return KnownAmounts.all(Resources.NONE);
        }
        KnownAmounts inUse = slots > 0 ? KnownAmounts.UNKNOWN.with(CORES, slots) : KnownAmounts.UNKNOWN;
        List<String> gpus = GPU_STATE
                .matcher(node.text("gpu_status"))
                .results()
                .map(state -> state.group(1))
                .toList();
        return gpus.isEmpty()
                ? inUse
                : inUse.with(
                        GPUS,
                        gpus.stream()
                                .filter(state -> !state.equals("Unallocated"))
                                .count());
    }

    /** Memory is rounded down, as the node's own is. A value such as {@code @parent} is counted on that vnode. */
    private static OptionalLong amount(ServerState.Entry node, String key, ResourceKind kind) {
        return node.get(key).stream()
                .mapToLong(setting -> setting.<Long>as(text -> text.startsWith("@")
                        ? 0
                        : kind.equals(MEMORY) ? PbsSizes.bytes(text) / Sizes.MIB : Holdings.amount(kind, text)))
                .findFirst();
    }
}
