package org.placewright.model.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobState;
import org.placewright.model.job.ListedArray;
import org.placewright.model.job.WaitCause;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.text.Words;

/**
 * What a change of policy does to the jobs that wait now. It compares a pass on a copy of the engine before the change with one after it.
 *
 * @param moves by their kind, and the furthest move first
 */
public record PolicyEffect(List<PolicyEffect.Move> moves, long waiting) {
    public enum Kind {
        BLOCKED("blocked"),
        STOPPED("preempted"),
        STARTS("starts now"),
        FREED("no longer blocked"),
        UP("moves up"),
        DOWN("moves down");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** The places count from 1 among the jobs of its queue, and are 0 for a job that is not in line. */
    public record Move(Job job, Kind kind, int before, int after, String why) {
        public String detail() {
            return why.isEmpty() && before > 0 && after > 0 && before != after
                    ? "from place " + Words.number(before) + " to " + Words.number(after)
                            + (job.queue().isEmpty() ? "" : " in " + job.queue())
                    : why;
        }

        @Override
        public String toString() {
            return "job " + job.label() + " of " + job.request().user() + ": " + kind.words
                    + (detail().isEmpty() ? "" : ", " + detail());
        }
    }

    /** The jobs as things stand, against which any number of changes can be tried, on any thread. */
    public static final class Baseline {
        private final EngineState state;
        private final Map<Long, Double> priorities;
        private final Outcome outcome;

        public Baseline(SchedulingContext context, EngineState state) {
            this.state = state.withoutPromises();
            Engine engine = new Engine(context, this.state, any -> {});
            priorities = ListedPriorities.ours(engine);
            outcome = Outcome.of(engine, this.state);
        }

        public PolicyEffect effectOf(SchedulingContext changed) {
            Engine engine = new Engine(changed, state, any -> {});
            Map<Long, Double> now = ListedPriorities.ours(engine);
            if (!now.equals(priorities)) {
                engine = new Engine(
                        changed,
                        state.withJobs(state.jobs().stream()
                                .map(job -> ListedPriorities.moved(job, priorities, now))
                                .toList()),
                        any -> {});
            }
            Outcome after = Outcome.of(engine, state);
            Map<Long, Integer> was = outcome.placesAmong(after);
            Map<Long, Integer> is = after.placesAmong(outcome);

            List<Move> moves = new ArrayList<>();
            for (Job job : state.jobs()) {
                int from = was.getOrDefault(job.id(), 0);
                int to = is.getOrDefault(job.id(), 0);
                kindOf(job, after, from, to)
                        .ifPresent(kind -> moves.add(new Move(job, kind, from, to, whyOf(job, kind, after))));
            }
            moves.sort(Comparator.comparing(Move::kind).thenComparingInt(move -> -Math.abs(move.before - move.after)));
            return new PolicyEffect(
                    moves,
                    state.jobs().stream()
                            .filter(job -> job.state().isWaiting())
                            .mapToLong(Job::tasksInArray)
                            .sum());
        }

        private String whyOf(Job job, Kind kind, Outcome after) {
            String former = outcome.obstacles.get(job.id());
            return kind == Kind.BLOCKED
                    ? after.obstacles.getOrDefault(job.id(), "")
                    : former != null && (kind == Kind.FREED || kind == Kind.STARTS) ? "until now, " + former : "";
        }

        private Optional<Kind> kindOf(Job job, Outcome after, int from, int to) {
            boolean ran = outcome.running.contains(job.id());
            boolean runs = after.running.contains(job.id());
            boolean isBlocked = after.obstacles.containsKey(job.id());
            if (!job.state().isWaiting()) {
                return Optional.of(Kind.STOPPED).filter(any -> ran && !runs);
            }
            if (runs && !ran) {
                return Optional.of(Kind.STARTS);
            }
            if (isBlocked != outcome.obstacles.containsKey(job.id())) {
                return Optional.of(isBlocked ? Kind.BLOCKED : Kind.FREED);
            }
            return from == to ? Optional.empty() : Optional.of(to < from ? Kind.UP : Kind.DOWN);
        }
    }

    /**
     * @param line the jobs in the order of the pass
     * @param obstacles why a job is at a limit, lacks a licence or can never run
     */
    private record Outcome(List<Job> line, Set<Long> running, Map<Long, String> obstacles) {
        static Outcome of(Engine engine, EngineState state) {
            List<Job> line = engine.line().ids().stream().map(engine::job).toList();
            engine.schedule();
            Map<Long, Reason> reasons = engine.line().reasons();
            Set<Long> running = new HashSet<>();
            Map<Long, String> obstacles = new HashMap<>();
            for (Job before : state.jobs()) {
                engine.find(before.id()).ifPresent(job -> {
                    Reason reason = reasons.get(job.id());
                    if (job.state() == JobState.RUNNING && job.lastEvent().kind() != JobEvent.Kind.PREEMPTED) {
                        running.add(job.id());
                    } else if (job.state() == JobState.BLOCKED) {
                        obstacles.put(job.id(), "it can never run: " + job.reason());
                    } else if (reason != null
                            && Set.of(WaitCause.LIMIT, WaitCause.LICENCE, WaitCause.UNAVAILABLE)
                                    .contains(reason.code().cause())) {
                        obstacles.put(job.id(), reason.message());
                    }
                });
            }
            return new Outcome(line, running, obstacles);
        }

        /** Only the jobs that are in both lines count, so that none moves up merely because another has dropped out. */
        Map<Long, Integer> placesAmong(Outcome other) {
            Set<Long> shared = other.line.stream().map(Job::id).collect(Collectors.toSet());
            Map<String, Integer> taken = new HashMap<>();
            Map<Long, Integer> places = new HashMap<>();
            for (Job job : line) {
                if (shared.contains(job.id())) {
                    int tasks = ListedArray.idsFor(job);
                    places.put(job.id(), taken.merge(job.queue(), tasks, Integer::sum) - tasks + 1);
                }
            }
            return places;
        }
    }

    /** An array counts with all its tasks. */
    public long count(Kind kind) {
        return moves.stream()
                .filter(move -> move.kind == kind)
                .mapToLong(move -> move.job.tasksInArray())
                .sum();
    }

    /** In a sentence. */
    public String summary() {
        List<String> parts = Stream.of(Kind.values())
                .filter(kind -> count(kind) > 0)
                .map(kind -> switch (kind) {
                    case BLOCKED -> Words.count(count(kind), "job", "is", "are") + " blocked";
                    case STOPPED -> Words.count(count(kind), "running job", "is", "are") + " preempted";
                    case STARTS -> Words.count(count(kind), "job", "starts", "start") + " now";
                    case FREED -> Words.count(count(kind), "job", "is", "are") + " no longer blocked";
                    case UP -> Words.count(count(kind), "job", "moves", "move") + " up";
                    case DOWN -> Words.count(count(kind), "job", "moves", "move") + " down";
                })
                .toList();
        return waiting == 0
                ? "No job waits."
                : "With " + Words.count(waiting, "job") + " waiting, "
                        + (parts.isEmpty() ? "none moves, starts or is blocked" : String.join(", ", parts)) + ".";
    }
}
