package org.placewright.model.scheduler.admission;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.condor.SlotMatch;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.nodes.Region;
import org.placewright.model.scheduler.nodes.SlotRoom;
import org.placewright.model.scheduler.nodes.SlotSelector;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Works out which machines have a slot that matches each chunk of a request, and says why where none has. */
record CondorRequirements(Cluster cluster, CondorSite site, NodeGroupConstraints constraints, SlotRoom room) {
    /** One chunk, with the fewest cores that it takes in any slot. */
    record Part(Chunk chunk, SlotMatch match, NodeFilter conditions, SlotAnalysis analysis, NodeFilter filter) {}

    List<Part> parts(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {
        List<SlotMatch> matches = site.matchesOf(request);
        return IntStream.range(0, request.chunks().size())
                .mapToObj(at -> {
                    Chunk chunk = request.chunks().get(at);
                    NodeFilter conditions =
                            NodeFilter.ofConditions(cluster, request, chunk.constraint(), queue, reservation);
                    SlotAnalysis analysis = new SlotAnalysis(matches.get(at), conditions);
                    return new Part(
                            Chunk.of(chunk.count(), chunk.unit(), Resources.ofCores(analysis.fewestCores())),
                            matches.get(at),
                            conditions,
                            analysis,
                            analysis.filter());
                })
                .toList();
    }

    List<Admission.Suitable> suitable(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {

        return parts(request, queue, reservation).stream()
                .map(part -> new Admission.Suitable(
                        part.filter(),
                        false,
                        node -> true,
                        (node, free) -> room.isEnough(part.match(), node, free) ? free.freeCores(node) : 0))
                .toList();
    }

    /** Throws {@link UnsatisfiableRequest} for a part that matches no slot. */
    void requireSlots(List<Part> parts, Shortfall shortfall) {
        for (Part part : parts) {
            shortfall.requireNodes(part.conditions(), "a slot", 1);
            if (part.filter().left().isEmpty()) {
                throw new UnsatisfiableRequest(part.analysis().whyNone());
            }
        }
    }

    /** HTCondor knows no fabric, so only an outage of one keeps a job's machines apart. */
    NodeRequirements requirements(
            Request request, ResolvedQueue queue, List<Part> parts, BitSet among, Optional<Connectivity> afterOutages) {
        NodeGroupConstraints.Groups groups =
                constraints.of(request, queue, parts.stream().map(Part::filter).toList());
        List<NodeRequirements.ChunkNodes> chunks = parts.stream()
                .map(part -> new NodeRequirements.ChunkNodes(
                        part.chunk(), part.filter().left().filter(among::get).toBitSet()))
                .toList();
        BitSet nodes = new BitSet();
        chunks.forEach(chunk -> nodes.or(chunk.nodes()));
        return new NodeRequirements(
                chunks,
                false,
                Placement.HTCONDOR,
                queue.get(Settings.MAX_NODES).orElse(Packing.ANY),
                nodes,
                new BitSet(),
                afterOutages
                        .map(left -> constraints.cut(groups.required(), left))
                        .orElse(groups.required().stream()
                                .sorted(Region.SMALLEST_FIRST)
                                .toList()),
                groups.preferred().stream().sorted(Region.SMALLEST_FIRST).toList(),
                0,
                List.of(),
                Optional.of(
                        new SlotSelector(room, parts.stream().map(Part::match).toList())));
    }

    /** For a request whose parts each match some slot. */
    UnsatisfiableRequest tooFew(NodeRequirements requirements, boolean fitsWithoutGroups) {
        List<String> machines = cluster.nodes().names(NodeSet.of(requirements.nodes()));
        String slots = Words.count(
                requirements.chunks().stream()
                        .mapToLong(chunk -> chunk.chunk().count())
                        .sum(),
                "slot");
        return fitsWithoutGroups
                ? new UnsatisfiableRequest(
                        Reason.Code.NO_GROUP_FITS,
                        "it must lie within one scheduling group, and none has room for its " + slots)
                : new UnsatisfiableRequest(new Reason(
                        Reason.Code.TOO_FEW_NODES,
                        "it needs " + slots + " at once, and " + HostList.brief(machines) + " cannot give it so many",
                        machines));
    }
}
