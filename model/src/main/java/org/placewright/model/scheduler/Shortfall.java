package org.placewright.model.scheduler;

import java.util.List;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.cluster.Selection;
import org.placewright.model.cluster.Words;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.Wish;

/** Finds, and puts in words, why a queue's nodes cannot hold a request. There is a funnel for each chunk. */
record Shortfall(Cluster cluster, Request request, Lane lane, List<Funnel> funnels, Pool empty) {
    /** Returns the nodes that the request names. */
    NodeSet requireNamedNodes() {
        NodeSet named = request.wish(Wish.Including.class)
                .map(wish -> Funnel.select(cluster, Selection.ofNodes(wish.nodes())))
                .orElse(NodeSet.EMPTY);
        NodeSet unfit = named.minus(NodeSet.union(funnels.stream().map(Funnel::left)));
        if (!unfit.isEmpty()) {
            Funnel.Step step = funnels.get(0).dropping(unfit).orElseThrow();
            List<String> names = cluster.nodes().names(unfit.minus(step.left()));
            throw new Never(new Reason(
                    step.code(),
                    "it asks for " + HostList.brief(names) + (names.size() == 1 ? ", which is " : ", which are ")
                            + step.lack(),
                    names));
        }
        return named;
    }

    void requireEnoughNodes() {
        String queue = cluster.queues().isEmpty() ? "the cluster" : lane.queue().label();
        if (lane.nodes().isEmpty()) {
            throw new Never(Reason.Code.TOO_FEW_NODES, queue + " has no nodes");
        }
        for (int i = 0; i < funnels.size(); i++) {
            Chunk chunk = request.chunks().get(i);
            Funnel funnel = funnels.get(i);
            List<Funnel.Step> conditions = funnel.steps().stream()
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
                throw new Never(Reason.Code.CONSTRAINT, queue + " has no node" + with);
            }
            if (funnel.left().isEmpty()) {
                throw new Never(
                        Reason.Code.TOO_SMALL, "no node" + with + " in " + queue + " has " + chunk.smallestShare());
            }
            long units = funnel.left().stream()
                    .mapToLong(node -> empty.units(node, chunk, false))
                    .sum();
            boolean lacksNodes = funnel.left().size() < chunk.leastNodes();
            if (lacksNodes || units < chunk.count()) {
                throw new Never(new Reason(
                        Reason.Code.TOO_FEW_NODES,
                        queue + " has room for only "
                                + (lacksNodes
                                        ? Words.count(funnel.left().size(), "such node")
                                        : Words.count(units, "such task"))
                                + with + ", not " + Words.number(lacksNodes ? chunk.leastNodes() : chunk.count()),
                        cluster.nodes().names(funnel.left())));
            }
        }
    }

    Never notConnected() {
        return new Never(
                Reason.Code.NOT_CONNECTED,
                "there are enough suitable nodes, but they are not connected to each other under one switch or fabric");
    }

    Never cannotBeLaidOut(int queueLimit) {
        return new Never(
                Reason.Code.TOO_FEW_NODES,
                "no choice of suitable nodes holds " + request.summary()
                        + (queueLimit == Packing.ANY
                                ? ""
                                : " within the " + Words.count(queueLimit, "node") + " that "
                                        + lane.queue().label() + " allows a job"));
    }
}
