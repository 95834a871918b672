package org.placewright.model.scheduler.backfill;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.job.JobEvent;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.slurm.Preemption;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.RunningJob;

/**
 * Finds the running jobs that must make way for another. They are taken away in Slurm's order until it fits, found by bisection,
 * and then each is spared that can be. It costs the preemptable jobs, and a placement for each halving.
 */
public final class Victims {
    private final ClusterState state;
    private final Preemption preemption;

    public Victims(ClusterState state, Preemption preemption) {
        this.state = state;
        this.preemption = preemption;
    }

    public boolean allows(ResolvedRequest preemptor, ResolvedRequest victim) {
        return preemption.allows(
                preemptor.charge().orElseThrow().party(),
                victim.charge().orElseThrow().party());
    }

    /** Whether its QOS lets it preempt any job at all. */
    public boolean mayPreempt(ResolvedRequest request) {
        return preemption.isOpenTo(request.charge().orElseThrow().party());
    }

    /** One job that may be preempted, and what it keeps if it is only suspended. */
    record Candidate(RunningJob running, Optional<Allocation> kept, long rank) {
        void leave(FreeResources free) {
            free.release(running.allocation());
            kept.ifPresent(free::take);
        }

        void stay(FreeResources free) {
            kept.ifPresent(free::release);
            free.take(running.allocation());
        }
    }

    /** Those that have been told to end come first, then the lowest, and then the smallest. */
    List<Candidate> candidates(ResolvedRequest request) {
        Preemption.Party own = request.charge().orElseThrow().party();
        if (!mayPreempt(request)) {
            return List.of();
        }
        List<Candidate> all = new ArrayList<>();
        state.accounts().orElseThrow().preemptable().forEach((party, jobs) -> {
            if (!jobs.isEmpty() && preemption.allows(own, party)) {
                boolean suspends = preemption.modeOf(party) == Preemption.Mode.SUSPEND;
                long latestStart = state.now() - preemption.exemptSeconds(party);
                long rank = preemption.rankOf(party);
                for (RunningJob running : jobs) {
                    if (running.job().started().orElseThrow() <= latestStart
                            && IntStream.of(running.allocation().nodes())
                                    .anyMatch(request.requirements().nodes()::get)) {
                        all.add(new Candidate(
                                running,
                                suspends ? Optional.of(running.allocation().withoutCores()) : Optional.empty(),
                                running.job().lastEvent().kind() == JobEvent.Kind.PREEMPTED ? -1 : rank));
                    }
                }
            }
        });
        all.sort(Comparator.comparingLong(Candidate::rank)
                .thenComparingInt(one -> one.running.allocation().nodes().length)
                .thenComparingLong(one -> one.running.job().id()));
        return all;
    }

    /** For a job that does not fit on what is free. */
    public Optional<Backfill.Start> makeRoom(ResolvedRequest request, BitSet avoided) {
        List<Candidate> all = candidates(request);
        if (all.isEmpty()
                || state.free().freeCores()
                                + all.stream()
                                        .mapToLong(
                                                one -> one.running.allocation().totalCores())
                                        .sum()
                        < request.requirements().cores()) {
            return Optional.empty();
        }
        FreeResources free = new FreeResources(state.free());
        all.forEach(one -> one.leave(free));
        Optional<Allocation> place = state.allocate(request, free, state.now(), avoided);
        int gone = all.size();
        for (int tooFew = 0, enough = place.isEmpty() ? 0 : gone; enough - tooFew > 1; ) {
            int middle = (tooFew + enough) / 2;
            all.subList(Math.min(gone, middle), middle).forEach(one -> one.leave(free));
            all.subList(middle, Math.max(gone, middle)).forEach(one -> one.stay(free));
            gone = middle;
            Optional<Allocation> tried = state.allocate(request, free, state.now(), avoided);
            place = tried.isPresent() ? tried : place;
            enough = tried.isPresent() ? middle : enough;
            tooFew = tried.isPresent() ? tooFew : middle;
        }
        all.subList(gone, all.size()).forEach(one -> one.leave(free));
        return place.map(allocation -> new Backfill.Start(request, allocation, unspared(all, allocation, free)));
    }

    /** All the candidates have left what is free. Those that would be preempted last are spared first. */
    private static List<RunningJob> unspared(List<Candidate> all, Allocation allocation, FreeResources free) {
        NodeSet nodes = NodeSet.of(allocation.nodes());
        List<RunningJob> victims = new ArrayList<>();
        for (int at = all.size() - 1; at >= 0; at--) {
            Candidate one = all.get(at);
            if (IntStream.of(one.running.allocation().nodes()).anyMatch(nodes::contains)) {
                one.stay(free);
                if (!free.covers(allocation)) {
                    one.leave(free);
                    victims.add(one.running);
                }
            }
        }
        return victims;
    }
}
