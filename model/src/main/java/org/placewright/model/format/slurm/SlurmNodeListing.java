package org.placewright.model.format.slurm;

import static org.placewright.model.resource.ResourceKind.CORES;
import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.NodeListing;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.Words;

/** What the records of Slurm's nodes say beyond the design: their states, their active features, and what is in use on them. */
final class SlurmNodeListing {
    private static final Pattern BETWEEN_STATES = Pattern.compile("[^A-Z_]+");

    private SlurmNodeListing() {}

    /** The first record of a node counts. Slurm lists no jobs with its nodes. */
    static NodeListing of(List<ConfLine> records) {
        Map<List<String>, KnownAmounts> uses = new HashMap<>();
        Map<String, SiteNode> nodes = new LinkedHashMap<>();
        for (ConfLine record : records) {
            if (record.kind().equals("nodename")) {
                List<String> figures = Stream.of(
                                "CPUAlloc", "AllocMem", "AllocTRES", "CfgTRES", "GresUsed", "State", "CPUTot")
                        .map(key -> record.get(key).orElse(""))
                        .toList();
                KnownAmounts inUse =
                        uses.computeIfAbsent(figures, any -> record.place().locate(() -> inUse(record)));
                Set<SiteNode.State> states = states(record.get("State").orElse(""));
                Optional<List<String>> active =
                        record.get("ActiveFeatures").map(list -> list.equals("(null)") ? List.of() : Words.list(list));
                record.hosts("NodeName")
                        .forEach(name -> nodes.putIfAbsent(name, new SiteNode(name, states, active, inUse)));
            }
        }
        return new NodeListing(List.copyOf(nodes.values()), List.of());
    }

    private static Set<SiteNode.State> states(String shown) {
        Set<SiteNode.State> states = EnumSet.noneOf(SiteNode.State.class);
        for (String word : BETWEEN_STATES.split(shown.toUpperCase(Locale.ROOT), -1)) {
            switch (word) {
                case "DRAIN", "DRAINED", "DRAINING", "FAIL", "FAILING" -> states.add(SiteNode.State.DRAINED);
                case "DOWN" -> states.add(SiteNode.State.SET_DOWN);
                case "RESERVED", "MAINT", "MAINTENANCE" -> states.add(SiteNode.State.RESERVED);
                case "PLANNED" -> states.add(SiteNode.State.PLANNED);
                case "COMPLETING" -> states.add(SiteNode.State.COMPLETING);
                case "ALLOCATED", "MIXED" -> states.add(SiteNode.State.BUSY);
                default -> {}
            }
        }
        return states;
    }

    /** AllocTRES has GPUs only where the site accounts for them, and GresUsed is shown only with the details. */
    private static KnownAmounts inUse(ConfLine node) {
        if (node.get("CPUAlloc").isEmpty()) {
            return byState(node);
        }
        KnownAmounts tracked = TresText.amounts(node.get("AllocTRES").orElse(""));
        KnownAmounts use = tracked;
        for (ResourceKind kind : List.of(CORES, MEMORY)) {
            Optional<Integer> figure = node.count(kind.equals(CORES) ? "CPUAlloc" : "AllocMem", 0, Integer.MAX_VALUE);
            use = figure.isPresent() ? use.with(kind, figure.get()) : use;
        }
        Optional<List<Amount>> byType =
                node.get("GresUsed").filter(list -> list.contains("gpu")).map(TresText::gpus);
        if (byType.isPresent()
                && TresText.count(byType.get()) >= tracked.resources().amount(GPUS)) {
            return use.with(GPUS, byType.get());
        }
        boolean hasNoneInUse = TresText.amounts(node.get("CfgTRES").orElse("")).knows(GPUS)
                || (use.knows(CORES) && use.knows(MEMORY) && use.resources().isEmpty());
        return !use.knows(GPUS) && hasNoneInUse ? use.with(GPUS, 0) : use;
    }

    /** sinfo says only whether none, some or all of a node's CPUs are in use. */
    private static KnownAmounts byState(ConfLine node) {
        List<String> state =
                List.of(BETWEEN_STATES.split(node.get("State").orElse("").toUpperCase(Locale.ROOT), -1));
        if (state.contains("IDLE") || state.contains("DOWN")) {
            return KnownAmounts.all(Resources.NONE);
        }
        return node.count("CPUEfctv", 0, Integer.MAX_VALUE)
                .or(() -> node.count("CPUTot", 0, Integer.MAX_VALUE))
                .filter(any -> state.contains("ALLOCATED"))
                .map(cpus -> KnownAmounts.UNKNOWN.with(CORES, cpus))
                .orElse(KnownAmounts.UNKNOWN);
    }
}
