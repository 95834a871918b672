package org.placewright.model.scheduler.state;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.job.Run;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.text.TimeBase;

/** Puts the real scheduler's reservations, which belong to the cluster's rules, on an engine's clock. */
public final class SiteReservations {
    private static final String UNLISTED = "reserved on the real cluster";

    private SiteReservations() {}

    /** The state with the reservations of these rules in place of any earlier ones. */
    public static EngineState addTo(EngineState state, SiteRules rules) {
        List<Reservation> all = beside(state.reservations(), rules, state.timeBase(), state.now());
        return all.equals(state.reservations()) ? state : state.withReservations(all);
    }

    /** The site's that are not over, and then the others. A clock that counts from zero starts at the moment of the reading. */
    public static List<Reservation> beside(List<Reservation> others, SiteRules rules, TimeBase timeBase, long now) {
        List<SiteReservation> listed = rules.reservations();
        long zero = timeBase instanceof TimeBase.Real
                ? 0
                : rules.readAt()
                        .orElseGet(() -> listed.stream()
                                .mapToLong(SiteReservation::start)
                                .min()
                                .orElse(0));
        return Stream.concat(
                        listed.stream()
                                .filter(site -> site.end() > site.start())
                                .map(site -> atTurn(site, now + zero))
                                .filter(site -> site.end() > now + zero)
                                .sorted(Comparator.comparingLong(SiteReservation::start))
                                .map(site -> new Reservation(
                                        site.name(),
                                        site.hasFlag("MAINT")
                                                ? Reservation.Kind.MAINTENANCE
                                                : Reservation.Kind.RESERVATION,
                                        site.nodes(),
                                        site.start() - zero,
                                        Math.min(Run.FOREVER, site.end() - zero),
                                        site.values().list(SiteReservation.USERS),
                                        Optional.of(site))),
                        withoutListed(others).stream())
                .toList();
    }

    /** Those that a workspace stores with its jobs. */
    public static List<Reservation> withoutListed(List<Reservation> all) {
        return all.stream().filter(one -> one.site().isEmpty()).toList();
    }

    /**
     * The reservations, with one for the nodes that the scheduler shows as reserved and that none of them holds now, in place of
     * an earlier such one.
     */
    public static List<Reservation> withUnlisted(List<Reservation> all, List<String> shownAsReserved, long now) {
        Set<String> unlisted = new HashSet<>(shownAsReserved);
        // The controller's clock may be a little ahead of ours.
        all.stream()
                .filter(one -> one.site().isPresent() && one.start() <= now + 60)
                .forEach(one -> one.nodes().forEach(unlisted::remove));
        return Stream.concat(
                        all.stream().filter(one -> one.kind() != Reservation.Kind.UNLISTED),
                        unlisted.isEmpty()
                                ? Stream.empty()
                                : Stream.of(new Reservation(
                                        UNLISTED,
                                        Reservation.Kind.UNLISTED,
                                        List.copyOf(unlisted),
                                        now,
                                        Run.FOREVER,
                                        List.of())))
                .toList();
    }

    private static SiteReservation atTurn(SiteReservation site, long time) {
        long later = site.startOfTurn(time) - site.start();
        return new SiteReservation(
                site.name(),
                site.values()
                        .with(SiteReservation.START_TIME, Optional.of(site.start() + later))
                        .with(SiteReservation.END_TIME, Optional.of(site.end() + later)));
    }
}
