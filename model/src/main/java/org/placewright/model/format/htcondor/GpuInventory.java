package org.placewright.model.format.htcondor;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.condor.SlotShape;

/** The type and memory of each GPU of a machine, as condor_gpu_discovery has published them in its slots. */
final class GpuInventory {
    /** A property of all of a slot's GPUs, one GPU's nested ad, or one GPU's property as it was published before HTCondor 9.8. */
    private static final Pattern DEVICE_ATTRIBUTE =
            Pattern.compile("(?i)GPUs_(GPU|MIG|CUDA|OCL)\\w+|(GPUs?_|MIG_|CUDA|OCL)\\w*(DeviceName|GlobalMemoryMb)");

    private static final Pattern NAME = Pattern.compile("(?i)\\bDeviceName = \"([^\"]*)\"");
    private static final Pattern MEMORY = Pattern.compile("(?i)\\bGlobalMemoryMb = (\\d+)");

    private record Model(String type, long memoryMiB) {}

    private static final Model UNKNOWN = new Model("", 0);

    private final Map<String, Model> byId = new HashMap<>();
    private Model common = UNKNOWN;

    static boolean describesDevice(String attribute) {
        return DEVICE_ATTRIBUTE.matcher(attribute).matches();
    }

    /** Notes what a slot's ad says of the GPUs that are assigned to it. */
    void add(ClassAd ad, List<String> ids) {
        Map<String, String> attributes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        attributes.putAll(ad.others());
        Model ofSlot =
                prefixed(attributes, "GPUs_", prefixed(attributes, "CUDA", prefixed(attributes, "OCL", UNKNOWN)));
        common = common.type().isEmpty() ? ofSlot : common;
        for (String id : ids) {
            String prefix = id.replaceAll("\\W", "_");
            String nested = attributes.getOrDefault("GPUs_" + prefix, "");
            Model flat = prefixed(attributes, prefix, ofSlot);
            Model model = new Model(
                    first(NAME, nested).map(SlotShape::gpuType).orElse(flat.type()),
                    first(MEMORY, nested)
                            .map(ClassAd::number)
                            .orElse(OptionalLong.empty())
                            .orElse(flat.memoryMiB()));
            byId.merge(id, model, (earlier, later) -> earlier.type().isEmpty() ? later : earlier);
        }
    }

    /** So many GPUs, by type. Where the ids do not name them all, they have the type that is common to a slot's, or none. */
    List<Amount> amounts(List<String> ids, long count) {
        if (count == 0) {
            return List.of();
        }
        Map<Model, Long> models = ids.size() == count
                ? ids.stream()
                        .collect(Collectors.groupingBy(
                                id -> byId.getOrDefault(id, common), LinkedHashMap::new, Collectors.counting()))
                : Map.of(byId.values().stream().distinct().count() > 1 ? UNKNOWN : common, count);
        return models.entrySet().stream()
                .map(same -> new Amount(
                        ResourceKind.GPUS,
                        same.getKey().type(),
                        same.getValue(),
                        same.getKey().memoryMiB()))
                .toList();
    }

    private static Model prefixed(Map<String, String> attributes, String prefix, Model otherwise) {
        return new Model(
                ClassAd.string(attributes.getOrDefault(prefix + "DeviceName", ""))
                        .map(SlotShape::gpuType)
                        .orElse(otherwise.type()),
                Math.max(
                        0,
                        ClassAd.number(attributes.getOrDefault(prefix + "GlobalMemoryMb", ""))
                                .orElse(otherwise.memoryMiB())));
    }

    private static Optional<String> first(Pattern property, String nestedAd) {
        Matcher found = property.matcher(nestedAd);
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }
}
