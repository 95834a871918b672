package org.placewright.model.scheduler.condor;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.AttributeSource;
import org.placewright.model.classad.Expression;
import org.placewright.model.resource.ResourceKind;

/** The ad of one slot while it is unclaimed and has so much of each of its parts, or that of a dynamic slot of that size. */
final class SlotAd implements AttributeSource {
    private static final String OF_WHOLE_SLOT = "TotalSlot";
    private static final Map<String, Expression> GPU_IDS = Stream.of("Id", "DeviceUuid", "DevicePciBusId")
            .collect(Collectors.toMap(name -> name, Expression::unknown));

    private final CondorSite site;
    private final int node;
    private final MachineSlot slot;
    private final long[] room;
    private final boolean isDynamic;

    SlotAd(CondorSite site, int node, MachineSlot slot, long[] room) {
        this(site, node, slot, room, false);
    }

    private SlotAd(CondorSite site, int node, MachineSlot slot, long[] room, boolean isDynamic) {
        this.site = site;
        this.node = node;
        this.slot = slot;
        this.room = room;
        this.isDynamic = isDynamic;
    }

    SlotAd dynamic(long[] size) {
        return new SlotAd(site, node, slot, size, true);
    }

    SlotShape shape() {
        return slot.shape();
    }

    long room(int part) {
        return room[part];
    }

    @Override
    public @Nullable Expression find(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "machine" -> Expression.of(machine());
            case "name" -> Expression.of(slot.label() + "@" + machine());
            case "slotid" -> Expression.of(slot.id());
            case "slottype" ->
                Expression.of(isDynamic ? "Dynamic" : shape().isPartitionable() ? "Partitionable" : "Static");
            case "partitionableslot" -> shape().isPartitionable() && !isDynamic ? Expression.of(true) : null;
            case "dynamicslot" -> isDynamic ? Expression.of(true) : null;
            case "state" -> Expression.of("Unclaimed");
            case "activity" -> Expression.of("Idle");
            case "mytype" -> Expression.of("Machine");
            case "availablegpus" -> gpus();
            default ->
                amount(name)
                        .or(() -> shape().ad().get(name))
                        .orElseGet(() -> slot.machine().find(name));
        };
    }

    @Override
    public boolean mayHave(String name) {
        return site.mayHave(name, shape());
    }

    private String machine() {

        String name = site.nodes().get(node).name();
        return shape().ad()
                .value(SlotShape.DOMAIN)
                .text()
                .filter(any -> !name.contains("."))
                .map(domain -> name + domain)
                .orElse(name);
    }

    private Optional<Expression> amount(String name) {
        boolean isOfWhole = name.regionMatches(true, 0, OF_WHOLE_SLOT, 0, OF_WHOLE_SLOT.length());
        String resource = isOfWhole ? name.substring(OF_WHOLE_SLOT.length()) : name;
        List<SlotShape.Part> parts = shape().parts();
        long sum = -1;
        for (int at = 0; at < parts.size(); at++) {
            if (parts.get(at).is(resource)) {
                sum = Math.max(0, sum)
                        + (isOfWhole && !isDynamic ? parts.get(at).size() : room[at]);
            }
        }
        return sum < 0 ? Optional.empty() : Optional.of(Expression.of(sum));
    }

    private Expression gpus() {
        List<AdValue> free = new ArrayList<>();
        for (int at = 0; at < room.length; at++) {
            SlotShape.Part part = shape().parts().get(at);
            if (part.is(SlotShape.GPUS) && room[at] > 0) {
                free.addAll(Collections.nCopies((int) Math.min(ResourceKind.GPUS.most(), room[at]), gpu(part)));
            }
        }
        return new Expression.Literal(new AdValue.Items(free));
    }

    /** One GPU of a part, as a job's RequireGPUs sees it. */
    static AdValue gpu(SlotShape.Part part) {
        return part.model()
                .<AdValue>map(model -> new AdValue.Nested(model.with(GPU_IDS)))
                .orElseGet(() -> new AdValue.Unknown("AvailableGPUs"));
    }
}
