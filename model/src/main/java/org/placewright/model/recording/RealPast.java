package org.placewright.model.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.past.Change;
import org.placewright.model.past.ChangeCounts;
import org.placewright.model.past.ChangeFilter;
import org.placewright.model.past.FailingNode;
import org.placewright.model.past.FailingNodes;
import org.placewright.model.past.FailingNodes.Tally;
import org.placewright.model.past.NodeOutage;
import org.placewright.model.past.RecordedJob;
import org.placewright.model.past.Retention;
import org.placewright.model.past.UseCharts;
import org.placewright.model.past.UsePeriod;
import org.placewright.model.picture.Plot;
import org.placewright.model.store.PastConfigurationStore;
import org.placewright.model.store.PastStepStore;
import org.placewright.model.store.PastStore;
import org.placewright.model.text.TimeBase;

/** Questions to the real cluster's past. A long one takes many short transactions, so that a recorder need not wait for it. */
public record RealPast(PastStore.Access past) {

    /** How far back nodes that keep failing are looked for, unless the user says otherwise. */
    public static final Duration RECENT = Duration.ofDays(30);

    private static final int PAGE = 5_000;
    private static final long DAY = 86_400;

    /** What happened to one node, newest first. */
    public record OfNode(List<NodeOutage> outages, List<Change> failedJobs) {}

    /** Hands over the changes, earliest or newest first, for as long as the reader asks for more. */
    public void changes(ChangeFilter given, boolean newestFirst, Predicate<Change> reader) {
        ChangeFilter filter = given.onNodes(recordedNames(given.nodes()));
        Set<String> nodes = Set.copyOf(filter.nodes());
        Predicate<Change> wanted = change -> filter.kinds().contains(change.kind())
                && (filter.user().isEmpty() || filter.user().equals(change.user()))
                && (nodes.isEmpty() || change.nodes().stream().anyMatch(nodes::contains));
        Deque<Change> events = past.read(store -> store.events(filter.since())).stream()
                .filter(wanted)
                .collect(Collectors.toCollection(ArrayDeque::new));
        Supplier<Change> nextEvent = newestFirst ? events::removeLast : events::removeFirst;
        PastStepStore.Key from = newestFirst ? PastStepStore.Key.LAST : PastStepStore.Key.FIRST;
        for (Page page = page(filter, from, newestFirst);
                !page.keys().isEmpty();
                page = page(filter, page.keys().get(page.keys().size() - 1), newestFirst)) {
            for (Change change : page.changes().filter(wanted).toList()) {
                while (!events.isEmpty()
                        && (newestFirst
                                ? events.getLast().time() > change.time()
                                : events.getFirst().time() <= change.time())) {
                    if (!reader.test(nextEvent.get())) {
                        return;
                    }
                }
                if (!reader.test(change)) {
                    return;
                }
            }
        }
        boolean wantsMore = true;
        while (wantsMore && !events.isEmpty()) {
            wantsMore = reader.test(nextEvent.get());
        }
    }

    /** Newest first. */
    public List<Change> latest(ChangeFilter filter, int most) {
        List<Change> found = new ArrayList<>();
        changes(filter, true, change -> found.add(change) && found.size() < most);
        return found;
    }

    private record Page(List<PastStepStore.Key> keys, Map<Long, RecordedJob> jobs) {

        Stream<Change> changes() {
            return keys.stream()
                    .flatMap(key ->
                            Stream.ofNullable(jobs.get(key.job())).flatMap(job -> job.change(key.number()).stream()));
        }
    }

    private Page page(ChangeFilter filter, PastStepStore.Key from, boolean newestFirst) {
        return past.read(store -> {
            List<PastStepStore.Key> keys = store.steps().page(filter, from, newestFirst, PAGE);
            return new Page(
                    keys,
                    store
                            .jobs()
                            .withRows(keys.stream().map(PastStepStore.Key::job).toList())
                            .stream()
                            .collect(Collectors.toMap(RecordedJob::row, job -> job)));
        });
    }

    public ChangeCounts counts(long since) {
        Map<Change.Kind, Long> counts = new EnumMap<>(Change.Kind.class);
        past.read(store -> store.events(since)).forEach(change -> counts.merge(change.kind(), 1L, Long::sum));
        for (OptionalLong next = firstStepFrom(since); next.isPresent(); next = firstStepFrom(next.getAsLong() + DAY)) {
            long from = next.getAsLong();
            past.read(store -> store.steps().count(from, from + DAY))
                    .forEach((step, count) -> step.change().ifPresent(kind -> counts.merge(kind, count, Long::sum)));
        }
        return new ChangeCounts(counts);
    }

    private OptionalLong firstStepFrom(long time) {
        return past.read(store -> store.steps().firstTimeFrom(time));
    }

    public OfNode ofNode(String name, int mostJobs) {
        List<NodeOutage> outages = new ArrayList<>(outages(recordedNames(List.of(name)), 0));
        Collections.reverse(outages);
        return new OfNode(
                outages,
                latest(
                        ChangeFilter.since(0)
                                .ofKinds(Set.of(Change.Kind.JOB_FAILED))
                                .onNodes(List.of(name)),
                        mostJobs));
    }

    public boolean isEmpty() {
        return past.read(PastStore::isEmpty);
    }

    /** Says when the last reading was, if the next is overdue. */
    public Optional<String> silence(Instant now) {
        return Optional.of(past.read(PastStore::lastReading))
                .filter(last -> last.exists() && last.leavesGapUntil(now.getEpochSecond()))
                .map(last -> "the last reading was at " + TimeBase.REAL.format(last.time())
                        + ", and nothing later is known");
    }

    /** The rule applies from the next reading on. */
    public Retention keep(Retention rule) {
        return past.write(store -> {
            store.put(rule);
            return rule;
        });
    }

    /** None before the first reading. */
    public List<Plot> charts(UseCharts.Span span, long now) {
        return past.read(store -> store.lastReading().exists()
                        ? Optional.of(store.use().between(span.start(now), now))
                        : Optional.<List<UsePeriod>>empty())
                .map(periods -> UseCharts.of(periods, span, now))
                .orElse(List.of());
    }

    public List<FailingNode> recentlyFailingNodes() {
        return failingNodes(Instant.now().minus(RECENT).getEpochSecond());
    }

    /** Jobs count by whole days, in UTC. */
    public List<FailingNode> failingNodes(long since) {
        List<Long> days = past.read(store -> store.nodes().daysWithJobs(since));
        Map<String, Tally> jobs = new HashMap<>();
        days.forEach(day -> past.read(store -> store.nodes().jobsByNode(day))
                .forEach((node, tally) -> jobs.merge(node, tally, Tally::plus)));
        Map<Long, Map<String, Tally>> anywhere = new HashMap<>();
        return FailingNodes.among(
                past.read(store -> store.configurations().latest())
                        .map(PastConfigurationStore.Configuration::cluster)
                        .orElseGet(() -> Cluster.empty("unread")),
                outages(past.read(store -> store.nodes().names()), since).stream()
                        .filter(outage -> outage.from() >= since)
                        .toList(),
                jobs,
                node -> days.stream()
                        .flatMap(day -> past.read(store -> store.nodes().jobsByUser(day, node)).entrySet().stream()
                                .map(user -> new FailingNodes.UserDay(
                                        user.getValue(),
                                        anywhere.computeIfAbsent(
                                                        day,
                                                        any -> past.read(store ->
                                                                store.nodes().jobsByUser(day)))
                                                .getOrDefault(user.getKey(), user.getValue()))))
                        .toList());
    }

    private List<NodeOutage> outages(List<String> nodes, long since) {
        return NodeOutage.of(past.read(store -> store.nodes().of(nodes, since)));
    }

    /** Whether a state or an ended job of one of these nodes has been recorded. */
    public boolean knowsAnyOf(List<String> nodes) {
        return nodes.stream().anyMatch(recordedNodes()::knows);
    }

    private HostNames recordedNodes() {
        return new HostNames(past.read(store -> store.nodes().names()));
    }

    /** The design may call a node with or without its domain. */
    private List<String> recordedNames(List<String> nodes) {
        return nodes.isEmpty()
                ? nodes
                : nodes.stream().map(recordedNodes()::resolve).toList();
    }
}
