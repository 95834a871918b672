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
import org.placewright.model.scheduler.nodes.FreeResources;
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
record CondorRequirements(
        RequirementsResolver resolver,
        Cluster cluster,
        CondorSite site,
        NodeGroupConstraints constraints,
        SlotRoom room,
        FreeResources empty,
        FreeResources repaired,
        Connectivity usable,
        BitSet inUse,
        BitSet inUseAndJoined) {
    /** One chunk, with the fewest cores that it takes in any slot. */
    private record Part(Chunk chunk, SlotMatch match, NodeFilter conditions, SlotAnalysis analysis) {}

    private List<Part> parts(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {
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
                            analysis);
                })
                .toList();
    }

    List<Admission.Suitable> suitable(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {

        return parts(request, queue, reservation).stream()
                .map(part -> new Admission.Suitable(
                        part.analysis().filter(),
                        false,
                        node -> true,
                        (node, free) -> room.isEnough(part.match(), node, free) ? free.freeCores(node) : 0))
                .toList();
    }

    /** Throws {@link UnsatisfiableRequest} if it would not fit even with everything repaired. */
    RequirementsResolver.Fit fit(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {
        List<Part> parts = parts(request, queue, reservation);
        for (Part part : parts) {
            new Shortfall(cluster, request, queue, List.of(), repaired).requireNodes(part.conditions(), "a slot", 1);
            if (part.analysis().matching().isEmpty()) {
                throw new UnsatisfiableRequest(part.analysis().whyNone());
            }
        }
        boolean isOneSlot = parts.size() == 1 && parts.get(0).chunk().count() == 1;
        NodeRequirements now = requirements(
                request,
                queue,
                parts,
                isOneSlot ? inUse : inUseAndJoined,
                !isOneSlot && !cluster.outages().isEmpty());
        if (resolver.anyPlace(now, empty).isPresent()) {
            return new RequirementsResolver.Fit(now, Optional.empty());
        }
        NodeRequirements whenRepaired =
                requirements(request, queue, parts, cluster.nodes().all().toBitSet(), false);
        if (resolver.anyPlace(whenRepaired, repaired).isEmpty()) {
            throw tooFew(whenRepaired);
        }
        return new RequirementsResolver.Fit(now, Optional.of(resolver.repairOf(whenRepaired)));
    }

    /** HTCondor knows no fabric, so only an outage of one keeps a job's machines apart. */
    private NodeRequirements requirements(
            Request request, ResolvedQueue queue, List<Part> parts, BitSet among, boolean heedsOutages) {
        NodeGroupConstraints.Groups groups = constraints.of(
                request, queue, parts.stream().map(Part::conditions).toList());
        List<NodeRequirements.ChunkNodes> chunks = parts.stream()
                .map(part -> new NodeRequirements.ChunkNodes(
                        part.chunk(), part.analysis().matching()))
                .toList();
        chunks.forEach(chunk -> chunk.nodes().and(among));
        BitSet nodes = new BitSet();
        chunks.forEach(chunk -> nodes.or(chunk.nodes()));
        return new NodeRequirements(
                chunks,
                false,
                Placement.HTCONDOR,
                queue.get(Settings.MAX_NODES).orElse(Packing.ANY),
                nodes,
                new BitSet(),
                heedsOutages
                        ? constraints.cut(groups.required(), usable)
                        : groups.required().stream()
                                .sorted(Region.SMALLEST_FIRST)
                                .toList(),
                groups.preferred().stream().sorted(Region.SMALLEST_FIRST).toList(),
                0,
                List.of(),
                Optional.of(
                        new SlotSelector(room, parts.stream().map(Part::match).toList())));
    }

    /** For a request whose parts each match some slot. */
    private UnsatisfiableRequest tooFew(NodeRequirements requirements) {
        List<String> machines = cluster.nodes().names(NodeSet.of(requirements.nodes()));
        String slots = Words.count(
                requirements.chunks().stream()
                        .mapToLong(chunk -> chunk.chunk().count())
                        .sum(),
                "slot");
        return resolver.anyPlace(requirements.within(List.of()), repaired).isPresent()
                ? new UnsatisfiableRequest(
                        Reason.Code.NO_GROUP_FITS,
                        "it must lie within one scheduling group, and none has room for its " + slots)
                : new UnsatisfiableRequest(new Reason(
                        Reason.Code.TOO_FEW_NODES,
                        "it needs " + slots + " at once, and " + HostList.brief(machines) + " cannot give it so many",
                        machines));
    }
}
