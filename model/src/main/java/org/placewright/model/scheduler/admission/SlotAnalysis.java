package org.placewright.model.scheduler.admission;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.Expression;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.condor.MachineSlot;
import org.placewright.model.scheduler.condor.SlotAttributes;
import org.placewright.model.scheduler.condor.SlotMatch;
import org.placewright.model.scheduler.condor.SlotShape;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** Which clause keeps one job from each slot of some idle machines, as {@code condor_q -better-analyze} tells it. */
public final class SlotAnalysis {
    private static final int MAX_CLAUSE_LENGTH = 160;

    /** A slot, and the clause that rules it out. */
    public record Miss(int node, MachineSlot slot, SlotMatch.Obstacle obstacle) {}

    private final SlotMatch match;
    private final NodeFilter before;
    private final BitSet matching = new BitSet();
    private long fewestCores = Long.MAX_VALUE;

    SlotAnalysis(SlotMatch match, NodeFilter before) {
        this.match = match;
        this.before = before;
        Map<IntBuffer, Boolean> ofLikeNodes = new HashMap<>();
        before.left().stream()
                .forEach(node -> matching.set(
                        node, ofLikeNodes.computeIfAbsent(match.classesOn(node), any -> hasMatchingSlot(node))));
    }

    private boolean hasMatchingSlot(int node) {
        OptionalLong cores = match.site().slotsOf(node).stream()
                .flatMapToLong(slot -> match.onIdle(node, slot) instanceof SlotMatch.Claim claim
                        ? LongStream.of(claim.taken()[SlotShape.CPUS_PART])
                        : LongStream.empty())
                .min();
        fewestCores = Math.min(fewestCores, cores.orElse(fewestCores));
        return cores.isPresent();
    }

    /** By the words for their obstacle, in the order of the tests. */
    private Map<String, List<Miss>> misses() {
        List<Miss> all = new ArrayList<>();
        before.left().stream()
                .forEach(node -> match.site().slotsOf(node).forEach(slot -> {
                    if (match.onIdle(node, slot) instanceof SlotMatch.Obstacle obstacle) {
                        all.add(new Miss(node, slot, obstacle));
                    }
                }));
        all.sort(Comparator.comparing((Miss miss) -> miss.obstacle().stage())
                .thenComparing(miss -> miss.obstacle().position()));
        IdentityHashMap<SlotMatch.Obstacle, String> words = new IdentityHashMap<>();
        Map<String, List<Miss>> misses = new LinkedHashMap<>();
        all.forEach(miss -> misses.computeIfAbsent(
                        words.computeIfAbsent(miss.obstacle(), this::words), any -> new ArrayList<>())
                .add(miss));
        return misses;
    }

    /** The machines with a slot that matches. */
    BitSet matching() {
        return (BitSet) matching.clone();
    }

    /** Of all machines. */
    public static SlotAnalysis of(SlotMatch match) {
        return new SlotAnalysis(
                match,
                new NodeFilter(List.of(
                        new NodeFilter.Step("all nodes", match.site().nodes().all(), Reason.Code.NOT_IN_QUEUE, ""))));
    }

    /** One slot for each clause that rules some out. */
    public List<Miss> examples() {
        return misses().values().stream().map(same -> same.get(0)).toList();
    }

    /** The least that the job gets in any slot. */
    int fewestCores() {
        return (int) Math.max(1, matching.isEmpty() ? 1 : Math.min(Integer.MAX_VALUE, fewestCores));
    }

    /** A step for each of the job's clauses, and for each other clause that rules a slot out. A machine is left while one of its slots is. */
    NodeFilter filter() {
        Map<String, List<Miss>> misses = misses();
        Map<String, SlotMatch.Obstacle> steps = new LinkedHashMap<>();
        for (int at = 0; at < match.clauses().size(); at++) {
            SlotMatch.Obstacle own = new SlotMatch.Obstacle(
                    SlotMatch.Stage.JOB, at, match.clauses().get(at));
            steps.putIfAbsent(words(own), own);
        }
        misses.forEach((words, same) -> steps.putIfAbsent(words, same.get(0).obstacle()));
        int[] slotsLeft = new int[match.site().nodes().size()];
        before.left().stream()
                .forEach(node -> slotsLeft[node] = match.site().slotsOf(node).size());
        NodeFilter filter = before;
        for (Map.Entry<String, SlotMatch.Obstacle> step : steps.entrySet()) {
            List<Miss> lost = misses.getOrDefault(step.getKey(), List.of());
            lost.forEach(miss -> slotsLeft[miss.node()]--);
            filter = filter.then(
                    step.getKey(),
                    lost.isEmpty() ? filter.left() : filter.left().filter(node -> slotsLeft[node] > 0),
                    code(step.getValue()),
                    "ruled out by " + step.getKey());
        }
        return filter;
    }

    /** For a job that matches no slot: the clause that rules out the last of them. */
    Reason whyNone() {
        Map<String, List<Miss>> misses = misses();
        List<String> all = List.copyOf(misses.keySet());
        String last = all.get(all.size() - 1);
        List<Miss> slots = misses.getOrDefault(last, List.of());
        SlotMatch.Obstacle obstacle = slots.get(0).obstacle();
        String others = all.size() > 1 ? " that is left" : "";
        String message = switch (obstacle.stage()) {
            case JOB -> "no slot" + others + " meets " + last + hint(obstacle.clause(), slots);
            case POLICY -> "the " + (others.isEmpty() ? "slots" : "slots that are left") + " refuse it by " + last;
            case DYNAMIC_SLOT -> "it matches a partitionable slot, but is then refused by " + last;
        };
        return new Reason(
                code(obstacle),
                message,
                match.site().nodes().names(NodeSet.of(slots.stream().mapToInt(Miss::node))));
    }

    private static Reason.Code code(SlotMatch.Obstacle obstacle) {
        return obstacle.clause().toString().matches("TARGET\\.\\w+ >= Request\\w+|TARGET\\.Request\\w+ <= MY\\.\\w+")
                ? Reason.Code.TOO_SMALL
                : Reason.Code.CONSTRAINT;
    }

    /** The clause, with what the job has for the attributes that it names. */
    private String words(SlotMatch.Obstacle obstacle) {
        Expression.Side ofSlot = obstacle.stage() == SlotMatch.Stage.JOB ? Expression.Side.TARGET : Expression.Side.MY;
        String values = obstacle.clause()
                .names()
                .filter(name -> name.side() != ofSlot && match.ad().has(name.name()))
                .map(name -> name.name() + " = " + valueOf(name.name()))
                .distinct()
                .collect(Collectors.joining(", "));
        return switch (obstacle.stage()) {
                    case JOB -> "";
                    case POLICY -> "START: ";
                    case DYNAMIC_SLOT -> "START of its dynamic slot: ";
                }
                + cut(obstacle.clause().toString())
                + (values.isEmpty() ? "" : " (" + cut(values) + ")");
    }

    private String valueOf(String attribute) {
        AdValue value = match.ad().value(attribute);
        return value.number().isPresent()
                ? value.toString()
                : match.ad().get(attribute).orElseThrow().toString();
    }

    private static String cut(String text) {
        return text.length() > MAX_CLAUSE_LENGTH ? text.substring(0, MAX_CLAUSE_LENGTH) + "..." : text;
    }

    /** What these slots have for the one attribute of theirs that a clause names. */
    private String hint(Expression clause, List<Miss> slots) {
        List<Expression.Name> names = clause.names()
                .filter(name -> name.side() == Expression.Side.TARGET
                        || (name.side() == Expression.Side.EITHER && !match.ad().has(name.name())))
                .distinct()
                .toList();
        if (names.size() != 1) {
            return "";
        }
        String name = names.get(0).name();
        List<AdValue> values = slots.stream()
                .map(miss -> match.ofJob(names.get(0), miss.node(), miss.slot()))
                .filter(value -> !(value instanceof AdValue.Undefined || value instanceof AdValue.Items))
                .distinct()
                .toList();
        if (values.isEmpty()) {
            Set<String> known = match.site().attributeNames();
            return known.contains(name) || SlotAttributes.isStatus(name)
                    ? ""
                    : "; no slot has " + name + Names.hint(name, known);
        }
        return values.size() > 1 && values.stream().allMatch(AdValue.Whole.class::isInstance)
                ? "; their " + name + " is at most "
                        + values.stream()
                                .mapToLong(value -> value.whole().orElseThrow())
                                .max()
                                .orElseThrow()
                : "; their " + name + " is "
                        + Words.some(
                                values.stream()
                                        .map(value -> cut(value.toString()))
                                        .toList(),
                                4);
    }
}
