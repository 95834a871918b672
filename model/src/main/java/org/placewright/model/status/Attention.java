package org.placewright.model.status;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.JobFacts;
import org.placewright.model.job.WaitCause;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/**
 * Something that an operator should look at.
 *
 * @param nodes those that it is about; none if it is about jobs
 */
public record Attention(Attention.Kind kind, String headline, String detail, List<String> nodes) {
    private static final int MOST_OF_A_KIND = 5;
    /** Below this share of a queue's cores, what is idle is no more than packing leaves over. */
    private static final double NOTABLY_IDLE = 0.1;

    /** The most urgent first. */
    public enum Kind {
        DOWN,
        NEVER_RUNS,
        DRAINED,
        IDLE,
        MAINTENANCE,
        RESERVATION
    }

    static List<Attention> of(
            Cluster cluster,
            EngineState state,
            Availability availability,
            JobCounts jobs,
            List<Overview.QueueLoad> queues) {
        long never = jobs.waiting(WaitCause.IMPOSSIBLE);
        List<UnavailableNodes> unavailable = UnavailableNodes.of(cluster.nodes(), availability.usage());
        return Stream.of(
                        ofNodes(
                                Kind.DOWN,
                                unavailable.stream()
                                        .filter(same -> same.condition().health() == Health.DOWN)
                                        .toList()),
                        Stream.of(new Attention(
                                        Kind.NEVER_RUNS,
                                        Words.count(never, "job") + " can never run",
                                        "Waiting will not help: the request or the cluster has to change.",
                                        List.of()))
                                .filter(any -> never > 0),
                        ofNodes(
                                Kind.DRAINED,
                                unavailable.stream()
                                        .filter(same -> same.condition().health() != Health.DOWN)
                                        .toList()),
                        queues.stream()
                                .sorted(Comparator.comparingLong(
                                        queue -> -queue.cores().idle().orElse(0)))
                                .flatMap(queue -> idle(cluster, state, availability, queue).stream())
                                .limit(MOST_OF_A_KIND),
                        next(state, Reservation.Kind.MAINTENANCE, 1),
                        next(state, Reservation.Kind.RESERVATION, 2))
                .flatMap(some -> some)
                .toList();
    }

    /** Nodes that were taken out for the same reason are one item, whoever did it when. */
    private static Stream<Attention> ofNodes(Kind kind, List<UnavailableNodes> all) {
        List<List<UnavailableNodes>> alike = all.stream()
                .collect(Collectors.groupingBy(
                        same -> same.condition().withoutOrigin().describe(same.draining()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(some -> -namesOf(some).size()))
                .toList();
        int shown = alike.size() > MOST_OF_A_KIND ? MOST_OF_A_KIND - 1 : alike.size();
        List<String> rest =
                namesOf(alike.stream().skip(shown).flatMap(List::stream).toList());
        return Stream.concat(
                alike.stream().limit(shown).map(some -> {
                    List<String> names = namesOf(some);
                    Condition condition = some.get(0).condition();
                    return new Attention(
                            kind,
                            (names.size() == 1 ? names.get(0) + " is " : Words.count(names.size(), "node") + " are ")
                                    + condition.state(some.get(0).draining()),
                            Stream.of(
                                            names.size() == 1 ? "" : HostList.brief(names),
                                            condition.reason().replace('\n', ' '),
                                            some.size() == 1 && condition.hasOrigin()
                                                    ? "set " + condition.origin()
                                                    : "")
                                    .filter(part -> !part.isEmpty())
                                    .collect(Collectors.joining("; ")),
                            names);
                }),
                Stream.of(rest)
                        .filter(names -> !names.isEmpty())
                        .map(names -> new Attention(
                                kind,
                                Words.count(names.size(), "more node")
                                        + (kind == Kind.DOWN ? " are down" : " are out of use"),
                                "For " + Words.count(alike.size() - shown, "other reason") + ".",
                                names)));
    }

    private static List<String> namesOf(List<UnavailableNodes> some) {
        return some.stream().flatMap(same -> same.names().stream()).toList();
    }

    private static Optional<Attention> idle(
            Cluster cluster, EngineState state, Availability availability, Overview.QueueLoad queue) {
        JobCounts jobs = queue.jobs();
        List<WaitCause> causes =
                jobs.causes().stream().filter(WaitCause::isReady).toList();
        long cores = queue.cores().idle().orElse(0);
        if (causes.isEmpty()
                || (queue.idleNodes().isEmpty()
                        && (double) cores
                                <= NOTABLY_IDLE * (double) queue.cores().total().orElse(0))) {
            return Optional.empty();
        }

        NodeTable table = cluster.nodes();
        NodeSet members = cluster.members(cluster.requireQueue(queue.name()));
        NodeSet nodes = !queue.idleNodes().isEmpty()
                ? queue.idleNodes()
                : members.filter(node -> table.get(node).spec().condition().takesJobs()
                        && availability.usage().cores(node)
                                < table.get(node).hardware().cores());
        long ready = causes.stream().mapToLong(jobs::waiting).sum();
        List<String> why = new ArrayList<>(List.of("Waiting: "
                + causes.stream()
                        .map(cause -> Words.number(jobs.waiting(cause)) + " " + phrase(cause))
                        .collect(Collectors.joining(", "))
                + "."));
        long notReady = jobs.causes().stream().mapToLong(jobs::waiting).sum() - ready;
        if (notReady > 0) {
            why.add(Words.count(notReady, "more job", "is", "are") + " not ready to run.");
        }
        Supply gpus = availability.of(ResourceKind.GPUS, nodes);
        if (gpus.total().orElse(0) > 0 && gpus.idle().equals(OptionalLong.of(0))) {
            why.add("Every GPU on these nodes is in use.");
        }
        jobs.firstLackingResources()
                .ifPresent(job -> why.add("Job " + job.label() + " needs " + JobFacts.request(job) + "."));
        int reserved = availability.setAside().shared(nodes);
        if (reserved > 0) {
            why.add(Words.count(reserved, "node", "is", "are") + " set aside now.");
        } else {
            upcoming(state)
                    .filter(one -> table.named(one.nodes()).intersects(nodes))
                    .findFirst()
                    .ifPresent(one -> why.add(
                            "A job on " + Words.number(table.named(one.nodes()).shared(nodes))
                                    + " of the nodes must end before " + one.label() + "."));
        }
        return Optional.of(new Attention(
                Kind.IDLE,
                (queue.idleNodes().isEmpty() ? Words.count(cores, "core") : Words.count(nodes.size(), "node"))
                        + " idle in " + queue.name() + " while " + Words.count(ready, "job", "waits", "wait"),
                String.join(" ", why),
                table.names(nodes)));
    }

    private static Stream<Reservation> upcoming(EngineState state) {
        return state.reservations().stream()
                .filter(one -> one.endAt(state.now()) > state.now())
                .sorted(Comparator.comparingLong(one -> one.startAt(state.now())));
    }

    private static Stream<Attention> next(EngineState state, Reservation.Kind kind, int most) {
        long now = state.now();
        return upcoming(state)
                .filter(one -> one.kind() == kind && !one.nodes().isEmpty())
                .limit(most)
                .map(one -> new Attention(
                        kind == Reservation.Kind.MAINTENANCE ? Kind.MAINTENANCE : Kind.RESERVATION,
                        Words.capitalised(one.label())
                                + (one.startAt(now) > now
                                        ? " starts in " + Durations.rough((double) (one.startAt(now) - now))
                                        : " ends in " + Durations.rough((double) (one.endAt(now) - now))),
                        Words.count(one.nodes().size(), "node") + ", "
                                + state.timeBase().brief(one.startAt(now)) + " to "
                                + state.timeBase().brief(one.endAt(now)),
                        one.nodes()));
    }

    private static String phrase(WaitCause cause) {
        return switch (cause) {
            case RESOURCES -> "for resources";
            case PRIORITY -> "behind other jobs";
            case LIMIT -> "at a limit";
            case LICENCE -> "for a licence";
            case RESERVATION -> "because of a reservation";
            case UNAVAILABLE -> "for what is out of use";
            default -> "for no known cause";
        };
    }
}
