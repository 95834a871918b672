package org.placewright.model.scheduler.admission;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Hosts;
import org.placewright.model.cluster.Selector;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.pbs.Conditions;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.pbs.ResourceDefinition;
import org.placewright.model.scheduler.pbs.ResourceList;
import org.placewright.model.scheduler.pbs.SelectChunk;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.scheduler.vnodes.ChunkNeed;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.PbsValues;

/** Finds the vnodes that suit each of a job's chunks, in one queue of a PBS site. */
record PbsChunks(PbsSite site, Request request, ResolvedQueue queue, Optional<Reservation> reservation, NodeSet pool) {
    /** A kind of chunk, and the steps to the vnodes that could hold one or a part of one. */
    record Part(ChunkNeed need, NodeFilter filter, String size) {}

    List<Part> all(ResourceList resources) {
        boolean isForQsub = request.option(JobOption.Qsub.class).isPresent();
        return IntStream.range(0, resources.chunks().size())
                .mapToObj(at -> part(
                        resources.chunks().get(at),
                        resources.stated().get(at),
                        isForQsub
                                ? new Selection.All()
                                : request.chunks().get(at).constraint()))
                .toList();
    }

    /** The job's amounts as a whole, of those of these resources that the scheduler counts on vnodes. */
    List<ChunkNeed.Wanted> totals(ResourceList resources, Predicate<ResourceDefinition> among) {
        return resources.values().values().stream()
                .filter(value -> value.definition().isOfHosts()
                        && among.test(value.definition())
                        && site.countsOnVnodes(value.definition()))
                .map(value -> wanted(value.definition(), value.amount()))
                .toList();
    }

    private Part part(SelectChunk chunk, SelectChunk stated, Selection further) {
        Map<String, String> defaults = new LinkedHashMap<>(conditionsOf(chunk));
        defaults.keySet().removeAll(stated.resources().keySet());
        boolean keepsToMembers = keepsToMembers(stated);
        NodeFilter filter = NodeFilter.ofConditions(
                site.cluster(),
                request.requiring(
                        request.option(JobOption.Qsub.class).isPresent() ? new Selection.All() : request.constraint()),
                further,
                new ResolvedQueue(
                        queue.index(),
                        queue.definition(),
                        keepsToMembers ? queue.nodes() : beyondMembers(stated),
                        List.of()),
                reservation);
        List<NodeSet> conditions = new ArrayList<>(List.of(filter.left()));
        for (Map.Entry<String, String> condition : conditionsOf(chunk).entrySet()) {
            if (!keepsToMembers || !defaults.containsKey(condition.getKey())) {
                String words = condition.getKey() + "=" + condition.getValue();
                conditions.add(meeting(condition.getKey(), condition.getValue()));
                filter = filter.then(
                        words, conditions.get(conditions.size() - 1), Reason.Code.CONSTRAINT, "without " + words);
            }
        }
        List<ChunkNeed.Wanted> amounts = new ArrayList<>();
        chunk.resources()
                .forEach((name, text) -> site.definitions()
                        .find(name)
                        .filter(site::countsOnVnodes)
                        .ifPresent(definition -> amounts.add(wanted(definition, definition.amount(text)))));
        ChunkNeed need = new ChunkNeed(chunk.times(), filter.left().toBitSet(), conditions, amounts);
        String size = size(chunk, amounts);
        return new Part(
                need,
                filter.then(
                        "have " + size,
                        largeEnough(filter.left(), need),
                        Reason.Code.TOO_SMALL,
                        "too small for " + size),
                size);
    }

    private ChunkNeed.Wanted wanted(ResourceDefinition definition, double amount) {
        return new ChunkNeed.Wanted(site.vnodes().stock(definition), definition.wholeUnits(amount));
    }

    private static String size(SelectChunk chunk, List<ChunkNeed.Wanted> amounts) {
        String size = amounts.stream()
                .filter(wanted -> wanted.amount() > 0)
                .map(wanted -> wanted.stock().kind().isGres()
                        ? wanted.stock().definition().name() + "="
                                + chunk.resources()
                                        .get(wanted.stock().definition().name())
                        : wanted.stock().kind().describe(wanted.amount()))
                .collect(Collectors.joining(", "));
        return size.isEmpty() ? "no cores" : size;
    }

    /** The flags and names that the scheduler looks at. A resource that is not known is one of those, and no node has it. */
    private Map<String, String> conditionsOf(SelectChunk chunk) {
        Map<String, String> conditions = new LinkedHashMap<>(chunk.resources());
        conditions
                .keySet()
                .removeIf(name -> site.definitions()
                        .find(name)
                        .filter(known -> known.isAmount() || !site.config().counts(known))
                        .isPresent());
        return conditions;
    }

    /** A queue's members are the vnodes that meet its default_chunk. A job gets past them by naming such a resource itself. */
    private boolean keepsToMembers(SelectChunk stated) {
        return Stream.concat(
                        defaultConditions().keySet().stream(),
                        Stream.of(Conditions.queueResource(site.cluster())).filter(any -> isBoundByQueueResource()))
                .allMatch(name -> holdsByDefault(name, stated));
    }

    private boolean holdsByDefault(String name, SelectChunk stated) {
        return site.definitions()
                .find(name)
                .filter(known ->
                        site.config().counts(known) && !stated.resources().containsKey(known.name()))
                .isPresent();
    }

    private Map<String, String> defaultConditions() {
        Map<String, String> defaults = site.server().under("default_chunk");
        defaults.putAll(site.queue(queue.definition().name()).attributes().under("default_chunk"));
        defaults.keySet()
                .removeIf(name -> site.definitions()
                        .find(name)
                        .filter(ResourceDefinition::isAmount)
                        .isPresent());
        return defaults;
    }

    /** An import does not keep a default such as Qlist=gpu on the queue gpu. It shows in members that nothing else explains. */
    private boolean isBoundByQueueResource() {
        NodeSet byDefaults = pool;
        for (Map.Entry<String, String> condition : defaultConditions().entrySet()) {
            byDefaults = byDefaults.and(meeting(condition.getKey(), condition.getValue()));
        }
        return !queue.nodes().containsAll(byDefaults);
    }

    private NodeSet beyondMembers(SelectChunk stated) {
        String resource = Conditions.queueResource(site.cluster());
        return isBoundByQueueResource() && (holdsByDefault(resource, stated) || !site.definesQueueResource())
                ? pool.and(queue.nodes().or(meeting(resource, queue.definition().name())))
                : pool;
    }

    private NodeSet meeting(String name, String value) {
        Cluster cluster = site.cluster();
        Optional<ResourceDefinition> definition = site.definitions().find(name);
        if (definition.isEmpty()) {
            throw new UnsatisfiableRequest(
                    Reason.Code.UNKNOWN_NAME, site.definitions().unknown(name).reason());
        }
        boolean isFlag = definition.get().type() == ResourceDefinition.Type.BOOLEAN;
        NodeSet meeting = Selector.lenient(cluster)
                .select(new Conditions(cluster)
                        .of(definition.get().name(), isFlag ? PbsValues.of(PbsValues.isTrue(value)) : value));
        return site.config().isInfiniteIfUnset(name)
                        && !isFlag
                        && cluster.setsWithKey(name).isEmpty()
                ? meeting.or(cluster.nodes().having(spec -> !spec.attributes().containsKey(name)))
                : meeting;
    }

    /** Those whose host has enough on the vnodes that suit. */
    private NodeSet largeEnough(NodeSet suitable, ChunkNeed need) {
        Hosts hosts = site.vnodes().hosts();
        return suitable.filter(node -> need.fittingOn(node) > 0
                || (hosts.hasVnodes()
                        && need.amounts().stream()
                                .allMatch(wanted -> wanted.isMetBy(
                                        hosts.vnodesBeside(node),
                                        other -> need.nodes().get(other)
                                                ? wanted.stock().totals()[other]
                                                : 0))));
    }
}
