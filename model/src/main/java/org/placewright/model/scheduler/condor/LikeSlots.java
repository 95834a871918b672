package org.placewright.model.scheduler.condor;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.Evaluation;
import org.placewright.model.classad.Expression;

/**
 * Sorts a pool's slots into the classes that one job cannot tell apart, so that a match is worked out once for each class. Two slots are alike
 * if they have the same size, the same values for every attribute that a match may read, and the same result for each of the job's fixed
 * clauses. A clause is fixed if it reads only plain values, as {@code Machine != "n7"} does, so an attribute that differs on every machine
 * splits the pool only in two. Each sorting costs a look at every slot, and is shared by all jobs that need it.
 */
final class LikeSlots {
    private static final int MAX_REMEMBERED = 500;
    private static final List<String> ALWAYS_READ =
            List.of("Start", "Requirements", "Rank", "CondorVersion", SlotShape.LIMITS);

    /** The class of each slot, node after node. */
    record Classes(int[] ofSlot, int[] firstSlot) {
        int of(int node, MachineSlot slot) {
            return ofSlot[firstSlot[node] + slot.position()];
        }

        IntBuffer of(int node) {
            return IntBuffer.wrap(ofSlot, firstSlot[node], firstSlot[node + 1] - firstSlot[node]);
        }
    }

    /** With only those attributes of its job that it reads. */
    private record FixedClause(Expression clause, JobAd job) {}

    private record Sorting(Set<String> read, List<FixedClause> fixed) {}

    private final CondorSite site;
    private final int[] firstSlot;
    /** What a match may read of a slot whatever the job. */
    private final Set<String> readByThePool = Ad.names();
    /** The attributes of slots that are amounts or expressions. */
    private final Set<String> notPlain = Ad.names();

    private final boolean poolEvaluatesTexts;
    private final Map<Set<String>, int[]> byValues = new HashMap<>();
    private final Map<FixedClause, int[]> byResult = new HashMap<>();
    private final Map<Sorting, Classes> known = new HashMap<>();

    LikeSlots(CondorSite site) {
        this.site = site;
        firstSlot = new int[site.nodes().size() + 1];
        Arrays.setAll(
                firstSlot,
                node -> node == 0
                        ? 0
                        : firstSlot[node - 1] + site.slotsOf(node - 1).size());
        List<Expression> ofPool = new ArrayList<>();
        Stream.of(CondorKnob.values())
                .filter(knob -> knob.name().matches("MODIFY_.*|.*_JOB_RANK"))
                .flatMap(knob -> site.config().expression(knob).stream())
                .forEach(ofPool::add);
        site.ads()
                .forEach(ad -> ad.attributes().forEach((name, value) -> {
                    if (!(value instanceof Expression.Literal)) {
                        notPlain.add(name);
                        ofPool.add(value);
                    }
                }));
        site.shapes()
                .flatMap(shape -> shape.parts().stream())
                .map(SlotShape.Part::resource)
                .distinct()
                .forEach(resource -> {
                    notPlain.addAll(List.of(resource, "Available" + resource));
                    readByThePool.add("Consumption" + resource);
                });
        readByThePool.addAll(ALWAYS_READ);
        ofPool.stream().distinct().flatMap(Expression::names).forEach(name -> readByThePool.add(name.name()));
        poolEvaluatesTexts = ofPool.stream().distinct().anyMatch(LikeSlots::evaluatesText);
    }

    Classes of(JobAd job, List<Expression> clauses) {
        if (known.size() > MAX_REMEMBERED) {
            Stream.of(known, byValues, byResult).forEach(Map::clear);
        }
        List<Expression> others = new ArrayList<>(
                job.ad().without("Requirements"::equalsIgnoreCase).attributes().values());
        List<FixedClause> fixed = new ArrayList<>();
        for (Expression clause : clauses) {
            if (isFixed(clause, job)) {
                fixed.add(new FixedClause(
                        clause,
                        new JobAd(
                                Ad.reachedFrom(
                                        clause.names()
                                                .map(Expression.Name::name)
                                                .toList(),
                                        job),
                                job.isWhole())));
            } else {
                others.add(clause);
            }
        }
        Set<String> read = Ad.names();
        read.addAll(readByThePool);
        others.stream().flatMap(Expression::names).forEach(name -> read.add(name.name()));
        if (poolEvaluatesTexts || others.stream().anyMatch(LikeSlots::evaluatesText)) {
            read.add("Name");
        }
        return known.computeIfAbsent(new Sorting(read, fixed), this::sorted);
    }

    private boolean isFixed(Expression clause, JobAd job) {
        return !evaluatesText(clause)
                && clause.names()
                        .map(Expression.Name::name)
                        .allMatch(name -> !notPlain.contains(name)
                                && job.ad()
                                        .get(name)
                                        .filter(own -> !(own instanceof Expression.Literal))
                                        .isEmpty());
    }

    /** Such an expression may read any attribute. */
    private static boolean evaluatesText(Expression expression) {
        return expression.all().stream()
                .anyMatch(part ->
                        part instanceof Expression.Call call && call.function().equalsIgnoreCase("eval"));
    }

    private Classes sorted(Sorting sorting) {
        int[] classes = byValues.computeIfAbsent(
                        sorting.read(),
                        read -> numbered(slot -> List.of(
                                slot.shape().isPartitionable(),
                                slot.shape().parts(),
                                read.stream()
                                        .map(name -> Optional.ofNullable(slot.find(name)))
                                        .toList())))
                .clone();
        for (FixedClause fixed : sorting.fixed()) {
            int[] results = byResult.computeIfAbsent(
                    fixed, any -> numbered(slot -> new Evaluation(fixed.job(), slot).of(fixed.clause())));
            Map<Long, Integer> numbers = new HashMap<>();
            Arrays.setAll(
                    classes,
                    at -> numbers.computeIfAbsent(
                            (long) classes[at] * classes.length + results[at], any -> numbers.size()));
        }
        return new Classes(classes, firstSlot);
    }

    /** Slots get the same number where the function gives the same for them while they are idle. */
    private int[] numbered(Function<SlotAd, Object> function) {
        int[] ofSlot = new int[firstSlot[firstSlot.length - 1]];
        Map<Object, Integer> numbers = new HashMap<>();
        for (int node = 0; node < firstSlot.length - 1; node++) {
            for (MachineSlot slot : site.slotsOf(node)) {
                ofSlot[firstSlot[node] + slot.position()] = numbers.computeIfAbsent(
                        function.apply(new SlotAd(site, node, slot, slot.shape().sizes())), any -> numbers.size());
            }
        }
        return ofSlot;
    }
}
