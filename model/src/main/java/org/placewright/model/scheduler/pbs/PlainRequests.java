package org.placewright.model.scheduler.pbs;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/** A request that was not written for qsub, such as one from the form or from a log, as the options that come nearest. */
final class PlainRequests {
    private PlainRequests() {}

    /** Whether a select and a place say all there is to its size and layout. */
    static boolean isExact(Request request) {
        return request.chunks().stream().map(Chunk::unit).distinct().count() == 1
                && request.chunks().stream()
                        .allMatch(chunk -> chunk.packing()
                                .equals(Chunk.of(chunk.count(), chunk.unit(), chunk.each())
                                        .packing()))
                && request.options().stream()
                        .noneMatch(option -> option.concernsNodes()
                                && option.isInSummary()
                                && !(option instanceof JobOption.InGroup || option instanceof JobOption.InReservation));
    }

    /** Its conditions on nodes are left out. */
    static Map<String, String> resourcesOf(Request request, Flavour flavour) {
        Resources total = Chunk.total(request.chunks());
        Map<String, String> resources = new HashMap<>();
        boolean isOfNodes = request.chunks().stream().allMatch(chunk -> chunk.unit() == Chunk.Unit.NODE);
        if (flavour == Flavour.TORQUE) {
            resources.put("procs", Integer.toString(total.cores()));
            Optional.of(total.amount(ResourceKind.MEMORY))
                    .filter(memory -> memory > 0)
                    .ifPresent(memory -> resources.put("mem", memory + "mb"));
            return resources;
        }
        boolean isExact = isExact(request)
                && request.chunks().stream().mapToLong(Chunk::count).sum() <= SelectChunk.MOST;
        resources.put(
                "select",
                SelectChunk.text(
                        isExact
                                ? request.chunks().stream()
                                        .map(chunk -> chunkOf(chunk.count(), chunk.each()))
                                        .toList()
                                : List.of(chunkOf(1, total))));
        resources.put(
                "place",
                new PlaceSpec(
                                isOfNodes ? PlaceSpec.Arrangement.SCATTER : PlaceSpec.Arrangement.FREE,
                                request.needsWholeNodes() ? PlaceSpec.Use.EXCL : PlaceSpec.Use.UNSTATED,
                                "")
                        .toString());
        return resources;
    }

    private static SelectChunk chunkOf(int count, Resources each) {
        Map<String, String> resources = new LinkedHashMap<>(Map.of("ncpus", Integer.toString(each.cores())));
        if (each.amount(ResourceKind.MEMORY) > 0) {
            resources.put("mem", Math.min(1L << 40, each.amount(ResourceKind.MEMORY)) + "mb");
        }
        if (each.amount(ResourceKind.GPUS) > 0) {
            resources.put("ngpus", Long.toString(each.amount(ResourceKind.GPUS)));
        }
        return SelectChunk.of(count, resources);
    }
}
