package org.placewright.model.scheduler.admission;

import java.util.List;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Finds, and puts in words, why a queue's nodes cannot hold a request. There is a filter for each chunk. */
record Shortfall(Cluster cluster, Request request, ResolvedQueue queue, List<NodeFilter> filters, FreeResources empty) {
    /** Returns the nodes that the request names. */
    NodeSet requireNamedNodes() {
        NodeSet named = request.option(JobOption.RequiredNodes.class)
                .map(option -> NodeFilter.select(cluster, Selection.ofNodes(option.nodes())))
                .orElse(NodeSet.EMPTY);
        NodeSet unfit = named.minus(NodeSet.union(filters.stream().map(NodeFilter::left)));
        if (!unfit.isEmpty()) {
            NodeFilter.Step step = filters.get(0).dropping(unfit).orElseThrow();
            List<String> names = cluster.nodes().names(unfit.minus(step.left()));
            throw new UnsatisfiableRequest(new Reason(
                    step.code(),
                    "it asks for " + HostList.brief(names) + (names.size() == 1 ? ", which is " : ", which are ")
                            + step.lack(),
                    names));
        }
        return named;
    }

    void requireEnoughNodes() {
        for (int i = 0; i < filters.size(); i++) {
            Chunk chunk = request.chunks().get(i);
            NodeFilter filter = filters.get(i);
            requireNodes(filter, chunk.smallestShare().toString(), chunk.leastNodes());
            long units = empty.unitsOn(filter.left(), chunk);
            if (units < chunk.count()) {
                throw tooFew(filter, Words.count(units, "such task"), chunk.count());
            }
        }
    }

    /** The share is what the filter's last step asks of each node. */
    void requireNodes(NodeFilter filter, String share, int least) {
        if (queue.nodes().isEmpty()) {
            throw new UnsatisfiableRequest(Reason.Code.TOO_FEW_NODES, where() + " has no nodes");
        }
        if (conditions(filter).stream().anyMatch(step -> step.left().isEmpty())) {
            throw new UnsatisfiableRequest(Reason.Code.CONSTRAINT, where() + " has no node" + with(filter));
        }
        if (filter.left().isEmpty()) {
            throw new UnsatisfiableRequest(
                    Reason.Code.TOO_SMALL, "no node" + with(filter) + " in " + where() + " has " + share);
        }
        if (filter.left().size() < least) {
            throw tooFew(filter, Words.count(filter.left().size(), "such node"), least);
        }
    }

    private UnsatisfiableRequest tooFew(NodeFilter filter, String room, int needed) {
        return new UnsatisfiableRequest(new Reason(
                Reason.Code.TOO_FEW_NODES,
                where() + " has room for only " + room + with(filter) + ", not " + Words.number(needed),
                cluster.nodes().names(filter.left())));
    }

    private String where() {
        return cluster.queues().isEmpty() ? "the cluster" : queue.definition().label();
    }

    private static List<NodeFilter.Step> conditions(NodeFilter filter) {
        return filter.steps().stream()
                .filter(step -> step.code() == Reason.Code.CONSTRAINT || step.code() == Reason.Code.WINDOW)
                .toList();
    }

    private static String with(NodeFilter filter) {
        List<NodeFilter.Step> conditions = conditions(filter);
        return conditions.isEmpty()
                ? ""
                : conditions.stream()
                        .map(step -> step.label().contains("|") && conditions.size() > 1
                                ? "(" + step.label() + ")"
                                : step.label())
                        .collect(Collectors.joining(" & ", " with ", ""));
    }

    UnsatisfiableRequest notConnected() {
        return new UnsatisfiableRequest(
                Reason.Code.NOT_CONNECTED,
                "there are enough suitable nodes, but they are not connected to each other under one switch or fabric");
    }

    UnsatisfiableRequest cannotBeLaidOut(int queueLimit) {
        return new UnsatisfiableRequest(
                Reason.Code.TOO_FEW_NODES,
                "no choice of suitable nodes holds " + request.summary()
                        + (queueLimit == Packing.ANY
                                ? ""
                                : " within the " + Words.count(queueLimit, "node") + " that "
                                        + queue.definition().label() + " allows a job"));
    }
}
