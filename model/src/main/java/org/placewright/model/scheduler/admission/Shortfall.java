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
        String where =
                cluster.queues().isEmpty() ? "the cluster" : queue.definition().label();
        if (queue.nodes().isEmpty()) {
            throw new UnsatisfiableRequest(Reason.Code.TOO_FEW_NODES, where + " has no nodes");
        }
        for (int i = 0; i < filters.size(); i++) {
            Chunk chunk = request.chunks().get(i);
            NodeFilter filter = filters.get(i);
            List<NodeFilter.Step> conditions = filter.steps().stream()
                    .filter(step -> step.code() == Reason.Code.CONSTRAINT || step.code() == Reason.Code.WINDOW)
                    .toList();
            String with = conditions.isEmpty()
                    ? ""
                    : conditions.stream()
                            .map(step -> step.label().contains("|") && conditions.size() > 1
                                    ? "(" + step.label() + ")"
                                    : step.label())
                            .collect(Collectors.joining(" & ", " with ", ""));
            if (conditions.stream().anyMatch(step -> step.left().isEmpty())) {
                throw new UnsatisfiableRequest(Reason.Code.CONSTRAINT, where + " has no node" + with);
            }
            if (filter.left().isEmpty()) {
                throw new UnsatisfiableRequest(
                        Reason.Code.TOO_SMALL, "no node" + with + " in " + where + " has " + chunk.smallestShare());
            }
            long units = empty.unitsOn(filter.left(), chunk);
            boolean lacksNodes = filter.left().size() < chunk.leastNodes();
            if (lacksNodes || units < chunk.count()) {
                throw new UnsatisfiableRequest(new Reason(
                        Reason.Code.TOO_FEW_NODES,
                        where + " has room for only "
                                + (lacksNodes
                                        ? Words.count(filter.left().size(), "such node")
                                        : Words.count(units, "such task"))
                                + with + ", not " + Words.number(lacksNodes ? chunk.leastNodes() : chunk.count()),
                        cluster.nodes().names(filter.left())));
            }
        }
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
