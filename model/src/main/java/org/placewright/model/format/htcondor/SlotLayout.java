package org.placewright.model.format.htcondor;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.Expression;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.condor.SlotShape;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;

/** Gathers the static and partitionable slots of one machine as its cluster keeps them, and tells what each slot in use holds of them. */
final class SlotLayout {
    private static final Pattern DYNAMIC_NUMBER = Pattern.compile("(?<=\\d)_\\d+(?=@|$)");
    private static final MathContext DISK_DIGITS = new MathContext(2, RoundingMode.DOWN);

    /**
     * One slot's whole ad.
     *
     * @param amounts what it has now of each resource
     * @param totals what it has with its dynamic slots, where the ad says that
     * @param children what each of those has, by their names
     */
    private record Read(
            Map<String, String> description,
            Map<String, Long> amounts,
            Map<String, Long> totals,
            Map<String, Map<String, Long>> children,
            Map<String, Ad> gpuModels) {}

    private final String machine;
    private final SlotDescription descriptions;
    private final NavigableMap<String, Read> read = new TreeMap<>(NaturalOrder.NAMES);
    private final Map<String, Ad> ads = new TreeMap<>(NaturalOrder.NAMES);
    private final Map<Ad, SlotShape> shapes = new HashMap<>();

    SlotLayout(String machine, SlotDescription descriptions) {
        this.machine = machine;
        this.descriptions = descriptions;
    }

    void add(Slot slot, ClassAd ad) {
        // An ad of only some attributes may not say what kind of slot it is.
        boolean isOfUnknownKind = slot.type() == Slot.Type.STATIC && !ad.has(AdKey.SLOT_TYPE);
        if (ad.all().isEmpty() || isOfUnknownKind || slot.type() == Slot.Type.BACKFILL) {
            return;
        }
        Map<String, Long> amounts = new HashMap<>();
        Map<String, Long> totals = new HashMap<>();
        Map<String, Map<String, Long>> children = new HashMap<>();
        List<AdValue> names = list(ad, "ChildName");
        for (String resource : SlotDescription.resourcesOf(ad)) {
            ClassAd.number(ad.all().getOrDefault(resource, "")).ifPresent(amount -> amounts.put(resource, amount));
            ClassAd.number(ad.all().getOrDefault("TotalSlot" + resource, ""))
                    .ifPresent(total -> totals.put(resource, total));
            List<AdValue> ofChildren = list(ad, "Child" + resource);
            for (int at = 0; at < Math.min(names.size(), ofChildren.size()); at++) {
                children.computeIfAbsent(names.get(at).text().orElse(""), any -> new HashMap<>())
                        .put(resource, ofChildren.get(at).whole().orElse(0));
            }
        }
        boolean isDynamic = slot.type() == Slot.Type.DYNAMIC;
        Map<String, Ad> models = isDynamic ? Map.of() : SlotDescription.gpuModels(ad, slot.gpuIds());
        read.put(
                label(slot),
                new Read(
                        isDynamic ? Map.of() : descriptions.of(ad, slot.type(), models.values()),
                        amounts,
                        totals,
                        children,
                        models));
    }

    private static List<AdValue> list(ClassAd ad, String name) {
        String text = ad.all().get(name);
        return text != null && Expression.parseOrUnknown(text).constant() instanceof AdValue.Items items
                ? items.values()
                : List.of();
    }

    /**
     * Settles the ads, once all slots are there. Returns them by the folded names of the slots that have each.
     *
     * @param isKeptElsewhere whether the machine's tags, attributes or policy say the same as an attribute with this text
     */
    Map<String, String> finish(Collection<Slot> slots, Hardware hardware, BiPredicate<String, String> isKeptElsewhere) {
        Map<List<Object>, Ad> built = new HashMap<>();
        Read lastStatic = null;
        for (Slot slot : slots.stream().sorted(NaturalOrder.by(Slot::name)).toList()) {
            Read own = read.get(label(slot));
            lastStatic = own != null
                            && slot.type() == Slot.Type.STATIC
                            && slot.gpuIds().isEmpty()
                    ? own
                    : lastStatic;
            Read like = slot.type() == Slot.Type.PARTITIONABLE || own != null ? own : lastStatic;
            if (like != null && (slot.type() == Slot.Type.STATIC || slot.type() == Slot.Type.PARTITIONABLE)) {
                Map<String, Long> sizes = sizes(slot, like, slots, hardware);
                ads.put(
                        label(slot),
                        built.computeIfAbsent(
                                List.of(like.description(), sizes),
                                any -> ad(like.description(), sizes, isKeptElsewhere)));
            }
        }
        Map<Ad, List<String>> labels = new LinkedHashMap<>();
        ads.forEach((label, ad) ->
                labels.computeIfAbsent(ad, any -> new ArrayList<>()).add(label));
        labels.keySet().forEach(ad -> shapes.put(ad, SlotShape.of(ad, hardware)));
        return labels.entrySet().stream()
                .collect(Collectors.toMap(
                        same -> HostList.fold(same.getValue()),
                        same -> same.getKey().toString()));
    }

    /** A size that is the whole machine's is left out, so that it follows an edit of the hardware. */
    private Map<String, Long> sizes(Slot slot, Read like, Collection<Slot> slots, Hardware hardware) {
        Map<String, Long> sizes = new HashMap<>(like.amounts());
        sizes.putAll(amounts(slot));
        if (slot.type() == Slot.Type.PARTITIONABLE) {
            slots.stream()
                    .filter(child -> child.type() == Slot.Type.DYNAMIC
                            && parentLabel(child).equals(label(slot)))
                    .forEach(child -> amounts(child)
                            .forEach((resource, amount) ->
                                    sizes.computeIfPresent(resource, (name, left) -> left + amount)));
        }
        like.totals()
                .forEach((resource, total) -> sizes.merge(
                        resource, total, (summed, stated) -> read.containsKey(label(slot)) ? stated : summed));
        sizes.computeIfPresent(
                SlotShape.DISK,
                (name, disk) -> BigDecimal.valueOf(disk).round(DISK_DIGITS).longValue());
        sizes.remove(SlotShape.CPUS, (long) hardware.cores());
        sizes.remove(SlotShape.MEMORY, hardware.memoryMiB());
        sizes.computeIfPresent(
                SlotShape.GPUS,
                (name, count) ->
                        like.gpuModels().isEmpty() && (count == 0 || count != hardware.amount(ResourceKind.GPUS))
                                ? count
                                : null);
        return sizes;
    }

    private static Ad ad(
            Map<String, String> description, Map<String, Long> sizes, BiPredicate<String, String> isKeptElsewhere) {
        Map<String, Expression> attributes = new HashMap<>();
        description.forEach((name, text) -> {
            if (!isKeptElsewhere.test(name, text)) {
                attributes.put(name, Expression.parseOrUnknown(text));
            }
        });
        sizes.forEach((resource, size) -> attributes.put(resource, Expression.of(size)));
        return new Ad(attributes);
    }

    /** A row of a table has only the cores and the memory. The rest is in a whole ad: the slot's own, or that of its parent. */
    private Map<String, Long> amounts(Slot slot) {
        Map<String, Long> amounts = new HashMap<>();
        Optional.ofNullable(read.get(parentLabel(slot)))
                .ifPresent(parent -> amounts.putAll(parent.children().getOrDefault(slot.name(), Map.of())));
        Optional.ofNullable(read.get(label(slot))).ifPresent(own -> amounts.putAll(own.amounts()));
        slot.amounts().amount(ResourceKind.CORES).ifPresent(cores -> amounts.put(SlotShape.CPUS, cores));
        slot.amounts().amount(ResourceKind.MEMORY).ifPresent(memory -> amounts.put(SlotShape.MEMORY, memory));
        return amounts;
    }

    /** What the engine counts for a slot that is in use. */
    List<Amount> heldBy(Slot slot) {
        SlotShape shape =
                Optional.ofNullable(ads.get(parentLabel(slot))).map(shapes::get).orElse(null);
        if (shape == null) {
            return List.of();
        }
        Map<String, Long> left = amounts(slot);
        Map<String, Ad> models = Optional.ofNullable(read.get(parentLabel(slot)))
                .map(Read::gpuModels)
                .orElse(Map.of());
        long[] held = new long[shape.parts().size()];
        for (int at = 0; at < held.length; at++) {
            SlotShape.Part part = shape.parts().get(at);
            Optional<Ad> model = part.model()
                    .filter(any -> slot.type() == Slot.Type.DYNAMIC)
                    .map(own -> own.without(SlotShape.GPU_COUNT::equals));
            held[at] = model.isPresent()
                    ? slot.gpuIds().stream()
                            .filter(id -> model.get().equals(models.get(id)))
                            .count()
                    : Math.max(0, Math.min(part.size(), left.getOrDefault(part.resource(), 0L)));
        }
        return shape.counted(parentLabel(slot), held);
    }

    private String label(Slot slot) {
        String ending = "@" + machine;
        return slot.name().endsWith(ending)
                ? slot.name().substring(0, slot.name().length() - ending.length())
                : slot.name().contains("@") ? slot.name() : "slot1";
    }

    /** Its own, unless it is dynamic. */
    private String parentLabel(Slot slot) {
        return slot.type() == Slot.Type.DYNAMIC
                ? DYNAMIC_NUMBER.matcher(label(slot)).replaceFirst("")
                : label(slot);
    }
}
