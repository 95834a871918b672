package org.placewright.model.scheduler.condor;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.AdValues;
import org.placewright.model.classad.Evaluation;
import org.placewright.model.classad.Expression;

/**
 * One job's ad against the slots of a pool. Both sides' Requirements must hold, and the slot's must still hold on the dynamic slot that a partitionable
 * one makes for the job. A clause whose value is unknown is taken to hold. An answer is worked out once for all {@link LikeSlots} with the same room.
 */
public final class SlotMatch {
    private static final int MAX_REMEMBERED = 20_000;
    private static final int MAX_SIZES_TRIED = 256;
    private static final Expression DEDICATED = Expression.parse("TARGET.DedicatedScheduler =!= undefined");

    /** The tests of a match, in their order. */
    public enum Stage {
        JOB,
        POLICY,
        DYNAMIC_SLOT
    }

    public sealed interface Outcome {}

    /** The first clause that does not hold, and its position among those of its stage. */
    public record Obstacle(Stage stage, int position, Expression clause) implements Outcome {}

    /**
     * What the job would get.
     *
     * @param taken of each part of the slot
     * @param ranks the negotiator's first rank, the job's, and the negotiator's last. The highest are chosen.
     * @param assumed the causes of the clauses that were taken to hold
     */
    public record Claim(long[] taken, double[] ranks, Set<String> assumed) implements Outcome {}

    private record Question(int slotClass, LongBuffer room) {}

    private final CondorSite site;
    private final JobAd job;
    private final Universe universe;
    private final List<Expression> clauses = new ArrayList<>();
    private final Map<Question, Outcome> known = new HashMap<>();
    private final LikeSlots.Classes classes;

    SlotMatch(CondorSite site, JobAd job) {
        this.site = site;
        this.job = job;
        universe = job.universe();
        if (universe.takesSlots()) {
            job.ad().get("Requirements").ifPresent(own -> clauses.addAll(own.clauses()));
        }
        if (universe == Universe.PARALLEL) {
            clauses.add(DEDICATED);
        }
        classes = site.likeSlots().of(job, clauses);
    }

    public CondorSite site() {
        return site;
    }

    public Ad ad() {
        return job.ad();
    }

    /** The job's own, which are those of {@link Stage#JOB}. */
    public List<Expression> clauses() {
        return Collections.unmodifiableList(clauses);
    }

    /** It is equal for two nodes if this job cannot tell their slots apart. */
    public IntBuffer classesOn(int node) {
        return classes.of(node);
    }

    /** While no job has any of it. */
    public Outcome onIdle(int node, MachineSlot slot) {
        return on(node, slot, slot.shape().sizes());
    }

    /** Whether a partitionable slot would match while other jobs had some of one resource, as for {@code Cpus == 2}. */
    public boolean matchesPartlyUsed(int node, MachineSlot slot) {
        long[] sizes = slot.shape().sizes();
        return slot.shape().isPartitionable()
                && IntStream.range(0, sizes.length)
                        .anyMatch(part -> LongStream.range(1, Math.min(sizes[part], MAX_SIZES_TRIED))
                                .anyMatch(step -> {
                                    long[] room = sizes.clone();
                                    room[part] = Math.max(step, sizes[part] / MAX_SIZES_TRIED * step);
                                    return on(node, slot, room) instanceof Claim;
                                }));
    }

    /** The room is what the slot has left of each part, and must not be changed afterwards. */
    public Outcome on(int node, MachineSlot slot, long[] room) {
        if (known.size() > MAX_REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(
                new Question(classes.of(node, slot), LongBuffer.wrap(room)),
                any -> outcome(new SlotAd(site, node, slot, room)));
    }

    /** Of an expression of the job's, with an idle slot as its target. */
    public AdValue ofJob(Expression expression, int node, MachineSlot slot) {
        return new Evaluation(job, idle(node, slot)).of(expression);
    }

    /** Of an expression of an idle slot's, with the job as its target. */
    public AdValue ofSlot(Expression expression, int node, MachineSlot slot) {
        return new Evaluation(idle(node, slot), job).of(expression);
    }

    private SlotAd idle(int node, MachineSlot slot) {
        return new SlotAd(site, node, slot, slot.shape().sizes());
    }

    private Outcome outcome(SlotAd slot) {
        Set<String> assumed = new TreeSet<>();
        List<Expression> policy = universe.takesSlots() ? policy(slot) : List.of();
        Optional<Obstacle> obstacle = obstacle(Stage.JOB, clauses, new Evaluation(job, slot), assumed)
                .or(() -> obstacle(Stage.POLICY, policy, new Evaluation(slot, job), assumed));
        if (obstacle.isPresent()) {
            return obstacle.get();
        }
        long[] taken = slot.shape().sizes();
        if (slot.shape().isPartitionable()) {
            DynamicSlot made = new DynamicSlot(slot, job, site.config(), policy);
            taken = made.size();
            SlotAd dynamic = slot.dynamic(taken);
            obstacle = made.lacking()
                    .map(lack -> new Obstacle(Stage.POLICY, policy.size(), lack))
                    .or(() -> obstacle(Stage.DYNAMIC_SLOT, policy, new Evaluation(dynamic, job), assumed));
        }
        return obstacle.isPresent() ? obstacle.get() : new Claim(taken, ranks(slot), assumed);
    }

    /** The clauses of a slot's Requirements, with those of START and its like in place of their names. Each name is opened once. */
    private static List<Expression> policy(SlotAd slot) {
        List<Expression> policy = new ArrayList<>();
        Set<String> opened = Ad.names();
        Deque<Expression> open = new ArrayDeque<>(List.of(new Expression.Name(Expression.Side.MY, "Requirements")));
        while (!open.isEmpty()) {
            Expression clause = open.pop();
            Expression named = clause instanceof Expression.Name name
                            && name.side() != Expression.Side.TARGET
                            && opened.add(name.name())
                    ? slot.find(name.name())
                    : null;
            if (named == null || named instanceof Expression.Literal) {
                policy.add(clause);
            } else {
                List<Expression> inner = new ArrayList<>(named.clauses());
                Collections.reverse(inner);
                inner.forEach(open::push);
            }
        }
        return policy;
    }

    private static Optional<Obstacle> obstacle(
            Stage stage, List<Expression> clauses, Evaluation evaluation, Set<String> assumed) {
        for (int at = 0; at < clauses.size(); at++) {
            AdValue value = evaluation.of(clauses.get(at));
            if (!value.mayHold()) {
                return Optional.of(new Obstacle(stage, at, clauses.get(at)));
            }
            if (value instanceof AdValue.Unknown unknown) {
                assumed.add(unknown.cause());
            }
        }
        return Optional.empty();
    }

    private double[] ranks(SlotAd slot) {
        Evaluation ofSlot = new Evaluation(slot, job);
        ToDoubleFunction<CondorKnob> rank = knob -> site.config()
                .expression(knob)
                .map(ofSlot::of)
                .orElse(AdValues.UNDEFINED)
                .number()
                .orElse(-Double.MAX_VALUE);
        return new double[] {
            rank.applyAsDouble(CondorKnob.NEGOTIATOR_PRE_JOB_RANK),
            new Evaluation(job, slot).of("Rank").number().orElse(0),
            rank.applyAsDouble(CondorKnob.NEGOTIATOR_POST_JOB_RANK)
        };
    }
}
