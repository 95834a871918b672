package org.placewright.model.scheduler.condor;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.Expression;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Words;

/**
 * What like slots have in common. A cluster keeps it as an ad, which has the sizes and whatever the machine's hardware, tags and
 * attributes do not say. A size that it leaves out is the whole machine's.
 *
 * @param parts what the slot hands out. GPUs are a part for each model.
 * @param isDescribed false for the one partitionable slot that a node is taken to have where none was read
 */
public record SlotShape(boolean isPartitionable, List<SlotShape.Part> parts, Ad ad, boolean isDescribed) {
    /** The cores are the first part. */
    public static final int CPUS_PART = 0;

    public static final String CPUS = "Cpus";
    public static final String MEMORY = "Memory";
    public static final String DISK = "Disk";
    public static final String GPUS = "GPUs";
    public static final String PARTITIONABLE = "PartitionableSlot";
    /** Lists the resources other than those four. */
    public static final String OWN_RESOURCES = "MachineResources";
    /** A list of ads, each with the properties of one model and its {@link #GPU_COUNT}. */
    public static final String GPU_MODELS = "GPUModels";

    public static final String GPU_COUNT = "Count";
    /** What follows the first dot of the machine's name, with that dot. */
    public static final String DOMAIN = "MachineDomain";

    public static final String LIMITS = "WithinResourceLimits";

    /** One resource. The model is the properties of its GPUs, if they are known. */
    public record Part(String resource, long size, Optional<Ad> model) {
        public boolean is(String name) {
            return resource.equalsIgnoreCase(name);
        }

        /** As a node counts it too. */
        public Optional<ResourceKind> kind() {
            return is(CPUS)
                    ? Optional.of(ResourceKind.CORES)
                    : is(MEMORY)
                            ? Optional.of(ResourceKind.MEMORY)
                            : Optional.of(ResourceKind.GPUS).filter(any -> is(GPUS));
        }

        public String gpuType() {
            return model.flatMap(own -> own.value("DeviceName").text())
                    .map(SlotShape::gpuType)
                    .orElse("");
        }
    }

    /** As a type is written in a selection. */
    public static String gpuType(String deviceName) {
        return deviceName.strip().replaceAll("[\\s:,]", "_");
    }

    static SlotShape undescribed(Hardware hardware) {
        SlotShape whole = of(Ad.EMPTY.with(PARTITIONABLE, Expression.of(true)), hardware);
        return new SlotShape(true, whole.parts, whole.ad, false);
    }

    public static SlotShape of(Ad kept, Hardware hardware) {
        List<Part> parts = new ArrayList<>(List.of(part(CPUS, kept, hardware.cores())));
        if (kept.has(MEMORY) || hardware.memoryMiB() > 0) {
            parts.add(part(MEMORY, kept, hardware.memoryMiB()));
        }
        if (kept.has(DISK)) {
            parts.add(part(DISK, kept, 0));
        }
        Words.list(kept.value(OWN_RESOURCES).text().orElse("").replace(' ', ','))
                .forEach(name -> parts.add(part(name, kept, 0)));
        if (kept.value(GPU_MODELS) instanceof AdValue.Items models) {
            for (AdValue model : models.values()) {
                if (model instanceof AdValue.Nested nested) {
                    parts.add(new Part(GPUS, size(nested.ad(), GPU_COUNT, 1), Optional.of(nested.ad())));
                }
            }
        } else if (kept.has(GPUS) || hardware.amount(ResourceKind.GPUS) > 0) {
            parts.add(part(GPUS, kept, hardware.amount(ResourceKind.GPUS)));
        }
        boolean isPartitionable = kept.value(PARTITIONABLE).isTrue();
        Ad usual = new Ad(Map.of(
                "Rank",
                new Expression.Literal(new AdValue.Real(0)),
                "Requirements",
                Expression.parse(isPartitionable ? "START && " + LIMITS : "START"),
                LIMITS,
                Expression.parseOrUnknown(usualLimits(parts))));
        return new SlotShape(
                isPartitionable,
                List.copyOf(parts),
                usual.with(kept.without(PARTITIONABLE::equalsIgnoreCase).attributes()),
                true);
    }

    private static Part part(String resource, Ad kept, long otherwise) {
        return new Part(resource, size(kept, resource, otherwise), Optional.empty());
    }

    private static long size(Ad ad, String name, long otherwise) {
        return Math.max(0, ad.value(name).whole().orElse(otherwise));
    }

    private static String usualLimits(List<Part> parts) {
        return parts.stream()
                .map(part -> (part.is(CPUS) || part.is(MEMORY) || part.is(DISK)
                                ? "MY.# > 0 && TARGET.Request# <= MY.#"
                                : "(TARGET.Request# =?= undefined || MY.# >= TARGET.Request#)")
                        .replace("#", part.resource()))
                .distinct()
                .collect(Collectors.joining(" && "));
    }

    /** A new array. */
    public long[] sizes() {
        return parts.stream().mapToLong(Part::size).toArray();
    }

    /**
     * What the engine counts for one slot of this shape when so much of each part is taken: the slot itself if it is static, and else
     * an amount for each part.
     */
    public List<Amount> counted(String label, long[] amounts) {
        if (!isDescribed || !isPartitionable) {
            return isDescribed ? List.of(new Amount(ResourceKind.ofSlots(""), label, 1, 0)) : List.of();
        }
        return IntStream.range(0, parts.size())
                .mapToObj(at -> new Amount(
                        ResourceKind.ofSlots(parts.get(at).resource().toLowerCase(Locale.ROOT)),
                        label + parts.get(at).model().map(model -> "#" + at).orElse(""),
                        amounts[at],
                        0))
                .toList();
    }
}
