package org.placewright.model.scheduler.condor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.AdValues;
import org.placewright.model.classad.Evaluation;
import org.placewright.model.classad.Expression;

/**
 * One job's ad against the slots of a pool. Both sides' Requirements must hold, and the slot's must still hold on the dynamic slot that a partitionable
 * one makes for the job. A clause whose value is unknown is taken to hold. An answer is worked out once for all like slots with the same
 * room, unless it turns on the machine's name.
 */
public final class SlotMatch {
    private static final int MAX_REMEMBERED = 50_000;
    private static final int ANY_NODE = -1;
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

    private record Question(MachineSlot slot, int node, List<Long> room) {}

    private final CondorSite site;
    private final JobAd job;
    private final Universe universe;
    private final List<Expression> clauses = new ArrayList<>();
    private final Map<Question, Outcome> known = new HashMap<>();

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

    /** While no job has any of it. */
    public Outcome onIdle(int node, MachineSlot slot) {
        return on(node, slot, slot.shape().sizes());
    }

    /** The room is what the slot has left of each part. */
    public Outcome on(int node, MachineSlot slot, long[] room) {
        List<Long> amounts = Arrays.stream(room).boxed().toList();
        Outcome outcome = known.get(new Question(slot, ANY_NODE, amounts));
        outcome = outcome != null ? outcome : known.get(new Question(slot, node, amounts));
        if (outcome == null) {
            if (known.size() > MAX_REMEMBERED) {
                known.clear();
            }
            SlotAd ad = new SlotAd(site, node, slot, room);
            outcome = outcome(ad);
            known.put(new Question(slot, ad.wasAskedItsName() ? node : ANY_NODE, amounts), outcome);
        }
        return outcome;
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
