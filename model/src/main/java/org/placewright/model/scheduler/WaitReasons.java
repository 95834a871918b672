package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.Optional;
import org.placewright.model.cluster.Durations;
import org.placewright.model.job.Job;
import org.placewright.model.job.Run;

/** Puts in words what the latest pass found of a job that it did not start. */
record WaitReasons(Board board, Gates gates, long latestPass) {
    static final Reason BEHIND = Reason.of(Reason.Code.BEHIND, "earlier jobs go first");

    /** Looking closely takes trial placements, which tell a lack of room from room that the job may not use. */
    Reason of(Job job, Waiting entry, boolean closely) {
        Demand demand = entry.demands.get(0);
        if (entry.gated && gates.open(entry).isEmpty()) {
            return gates.closed(job)
                    .or(() -> gates.closed(job, demand.lane().queue()))
                    .or(() -> gates.broken(job))
                    .orElseThrow();
        }
        long now = board.now();
        Optional<Window> ahead = demand.window().filter(window -> window.start() > now);
        if (ahead.isPresent()) {
            return Reason.of(
                    Reason.Code.WINDOW,
                    ahead.get().label() + " starts at "
                            + Durations.clock(ahead.get().start()));
        }
        Waiting.Cause cause = entry.pass == latestPass ? entry.cause : Waiting.Cause.BEHIND;
        boolean hasRoom = closely
                ? entry.demands.stream()
                        .anyMatch(one -> board.allocateNow(one, new BitSet()).isPresent())
                : cause != Waiting.Cause.RESOURCES
                        && entry.cores <= board.pool().freeCores();
        if (hasRoom) {
            return cause == Waiting.Cause.BEHIND && entry.promise == null
                    ? BEHIND
                    : Reason.of(
                            Reason.Code.RESERVED,
                            "starting it now would delay "
                                    + (entry.reservedAt == 0 ? "a job that waits before it" : "the first waiting job")
                                    + (entry.reservedAt > 0 && entry.reservedAt < Run.FOREVER
                                            ? ", which is to start at " + Durations.clock(entry.reservedAt)
                                            : ""));
        }
        return Optional.of(demand)
                .filter(any -> closely)
                .flatMap(this::withoutRoom)
                .orElse(Reason.of(
                        Reason.Code.BUSY,
                        demand.footprint().regions().stream()
                                        .anyMatch(region -> !region.name().isEmpty())
                                ? "running jobs leave too little free within any one of the groups that it must lie in"
                                : "running jobs hold the resources that it needs"));
    }

    private Optional<Reason> withoutRoom(Demand demand) {
        long now = board.now();
        if (demand.patience().until() > now
                && board.allocateNow(demand.withoutPatience(), new BitSet()).isPresent()) {
            return Optional.of(Reason.of(
                    Reason.Code.SWITCHES,
                    "it waits until " + Durations.clock(demand.patience().until()) + " for "
                            + demand.patience().place()));
        }
        return board.calendar()
                .inTheWay(demand, now)
                .findFirst()
                .filter(window -> board.machine()
                        .allocator()
                        .allocate(demand.withoutPatience(), board.pool(), new BitSet(), now)
                        .isPresent())
                .map(window -> new Reason(
                        Reason.Code.WINDOW,
                        "it would run into " + window.label() + ", " + window.period(),
                        window.nodes()));
    }
}
