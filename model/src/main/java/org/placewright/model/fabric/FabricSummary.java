package org.placewright.model.fabric;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Wiring;

/**
 * The figures of the largest fabric, such as its levels, diameter and bisection, for the console and the command line.
 */
public final class FabricSummary {
    private FabricSummary() {}

    /** Labelled, in the order in which they are shown. May take a second or two. */
    public static Map<String, String> of(Wiring wiring, Fabric fabric) {
        Map<String, String> facts = new LinkedHashMap<>();
        Island island = fabric.mainIsland();
        for (Network network : fabric.networks().size() > 1 ? fabric.networks() : List.<Network>of()) {
            facts.put(
                    "Network " + network.name(),
                    Words.count(network.nodes().size(), "node") + "; "
                            + (facts.isEmpty() ? "it decides placement" : network.summary()));
        }
        if (island.graph().size() < 2) {
            return facts;
        }
        if (island.shape() instanceof Shape.Tiered tiered && !island.graph().isDeclared()) {
            List<Tiers.Tier> levels = tiered.tiers().levels();
            for (int level = 0; level < levels.size(); level++) {
                Tiers.Tier tier = levels.get(level);
                facts.put(
                        level == 0 ? "Leaves" : "Level " + (level + 1),
                        Words.count(tier.switches(), "switch")
                                + (tier.blocking().isPresent()
                                        ? ", blocking 1:"
                                                + Words.decimal(tier.blocking().getAsDouble(), 2)
                                        : ""));
            }
            List<String> hanging = tiered.tiers().chainedLeaves();
            if (!hanging.isEmpty()) {
                facts.put("Off leaves", Words.count(hanging.size(), "more switch") + ": " + Words.some(hanging, 3));
            }
            if (tiered.tiers().usualBlocking() < tiered.blocking()) {
                facts.put("Usual leaf", "1:" + Words.decimal(tiered.tiers().usualBlocking(), 2));
            }
            tiered.tiers()
                    .worstLeaf()
                    .filter(leaf -> leaf.blocking()
                            > Math.min(
                                            levels.get(0).blocking().orElse(0),
                                            tiered.tiers().usualBlocking())
                                    + 0.005)
                    .ifPresent(
                            leaf -> facts.put("Worst leaf", leaf.name() + ", 1:" + Words.decimal(leaf.blocking(), 2)));
        }
        if (island.rails().exist()) {
            Rails rails = island.rails();
            facts.put(
                    "Rails",
                    Words.some(
                                    IntStream.range(0, rails.count())
                                            .mapToObj(rails::adapter)
                                            .filter(name -> !name.isEmpty())
                                            .distinct()
                                            .toList(),
                                    16)
                            .transform(adapters -> rails.count() + (adapters.isEmpty() ? "" : ": " + adapters)));
            facts.put(
                    "Units",
                    rails.units().size() + ": "
                            + Words.some(
                                    rails.units().stream().map(Rails.Unit::name).toList(), 3));
        }
        Map<String, List<String>> directors = Directors.of(wiring);
        if (!directors.isEmpty()) {
            facts.put(
                    "Directors",
                    Words.some(
                                    directors.entrySet().stream()
                                            .map(chassis -> chassis.getKey() + " ("
                                                    + Words.count(
                                                            chassis.getValue().size(), "chip") + ")")
                                            .toList(),
                                    4)
                            + "; each chip counts as a switch");
        }
        facts.put("Diameter", island.extent().diameter().toString());
        island.extent().bisection().ifPresent(bisection -> facts.put("Bisection", bisection.toString()));
        return facts;
    }
}
