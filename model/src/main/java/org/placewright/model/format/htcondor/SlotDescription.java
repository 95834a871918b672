package org.placewright.model.format.htcondor;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.Expression;
import org.placewright.model.scheduler.condor.SlotAttributes;
import org.placewright.model.scheduler.condor.SlotShape;
import org.placewright.model.text.Words;

/** What lasts of the ad of a static or partitionable slot, as a {@link SlotShape} takes it. Each attribute is the text of its expression. A pool has few distinct descriptions, and its slots share them. */
final class SlotDescription {
    private static final Pattern USUAL_REQUIREMENTS =
            Pattern.compile("(?i)false|\\(?START\\)?( && \\(?" + SlotShape.LIMITS + "\\)?)?");
    private static final Pattern USUAL_LIMIT = Pattern.compile(
            "MY\\.\\w+ > 0|TARGET\\.Request\\w+ <= MY\\.\\w+|TARGET\\.Request\\w+ =\\?= undefined \\|\\| MY\\.\\w+ >= TARGET\\.Request\\w+");
    /** The engine works these out from the slot's name and size, and from its machine. */
    private static final Pattern DERIVED = Pattern.compile(
            "(?i)Machine|Name|MyType|SlotID|SlotType|Total(Slot.+|Cpus|Memory|GPUs)|ParallelSchedulingGroup");

    private static final Pattern OF_ONE_GPU = Pattern.compile("(?i)Id|DeviceUuid|DevicePciBusId");
    private static final Set<String> USUAL_RESOURCES = Set.of("cpus", "memory", "disk", "swap", "gpus");

    private final Map<String, Boolean> lasting = new HashMap<>();
    private final Map<Map<String, String>, Map<String, String>> known = new HashMap<>();
    private final Map<String, Expression> parsed = new HashMap<>();

    /** The resources that the slot's ad counts. */
    static List<String> resourcesOf(ClassAd ad) {
        return Stream.concat(
                        Stream.of(SlotShape.CPUS, SlotShape.MEMORY, SlotShape.DISK, SlotShape.GPUS),
                        ownResources(ad).stream())
                .filter(ad.all()::containsKey)
                .toList();
    }

    private static List<String> ownResources(ClassAd ad) {
        return Words.list(ad.text(AdKey.MACHINE_RESOURCES).replace(' ', ',')).stream()
                .filter(name -> !USUAL_RESOURCES.contains(name.toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** Without its sizes. The models are those of its GPUs, one for each. */
    Map<String, String> of(ClassAd ad, Slot.Type type, Collection<Ad> models) {
        Map<String, String> all = ad.all();
        Map<String, String> kept = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.forEach((name, text) -> {
            if (lasting.computeIfAbsent(
                    name,
                    any -> SlotAttributes.isLasting(name)
                            || (!CondorNames.isReading(name) && !GpuInventory.describesDevice(name))
                            || name.equalsIgnoreCase(AdKey.START.attribute()))) {
                kept.put(name, text);
            }
        });
        if (ad.has(AdKey.REQUIREMENTS)
                && !USUAL_REQUIREMENTS
                        .matcher(ad.expression(AdKey.REQUIREMENTS))
                        .matches()) {
            kept.put(AdKey.REQUIREMENTS.attribute(), ad.expression(AdKey.REQUIREMENTS));
        }
        Optional.ofNullable(all.get(SlotShape.LIMITS))
                .filter(limits -> !areUsual(limits))
                .ifPresent(limits -> kept.put(SlotShape.LIMITS, limits));
        List<String> policies = kept.entrySet().stream()
                .filter(one -> !(parsed(one.getValue()) instanceof Expression.Literal))
                .map(Map.Entry::getKey)
                .toList();
        Ad.reachedFrom(
                        policies,
                        name -> all.containsKey(name) && !SlotAttributes.isOfTheMoment(name)
                                ? parsed(all.get(name))
                                : null)
                .attributes()
                .keySet()
                .stream()
                .filter(name -> !name.equalsIgnoreCase(SlotShape.LIMITS)
                        && !DERIVED.matcher(name).matches())
                .forEach(name -> kept.put(name, Objects.requireNonNull(all.get(name))));
        resourcesOf(ad).forEach(kept::remove);
        kept.computeIfPresent(
                "Rank",
                (name, rank) ->
                        parsed(rank).constant().isFalse() && parsed(rank) instanceof Expression.Literal ? null : rank);
        if (type == Slot.Type.PARTITIONABLE) {
            kept.put(SlotShape.PARTITIONABLE, "true");
        }
        if (!ownResources(ad).isEmpty()) {
            kept.put(SlotShape.OWN_RESOURCES, ClassAd.quoted(String.join(" ", ownResources(ad))));
        }
        String machine = ad.text(AdKey.MACHINE);
        if (machine.contains(".")) {
            kept.put(SlotShape.DOMAIN, ClassAd.quoted(machine.substring(machine.indexOf('.'))));
        }
        if (!models.isEmpty()) {
            kept.put(
                    SlotShape.GPU_MODELS,
                    models.stream()
                            .distinct()
                            .map(model -> model.with(
                                            SlotShape.GPU_COUNT, Expression.of(Collections.frequency(models, model)))
                                    .toString())
                            .collect(Collectors.joining(",", "{ ", " }")));
        }
        return known.computeIfAbsent(kept, same -> same);
    }

    private Expression parsed(String text) {
        return parsed.computeIfAbsent(text, Expression::parseOrUnknown);
    }

    private boolean areUsual(String limits) {
        return parsed(limits).clauses().stream()
                .allMatch(clause -> USUAL_LIMIT.matcher(clause.toString()).matches());
    }

    /** The properties of each of a slot's GPUs, by its id. It is empty unless the ad gives them for all. */
    static Map<String, Ad> gpuModels(ClassAd ad, List<String> ids) {
        Map<String, Ad> models = new LinkedHashMap<>();
        for (String id : ids) {
            if (!(Expression.parseOrUnknown(ad.all().getOrDefault("GPUs_" + id.replaceAll("\\W", "_"), "undefined"))
                            .constant()
                    instanceof AdValue.Nested nested)) {
                return Map.of();
            }
            models.put(id, nested.ad().without(OF_ONE_GPU.asMatchPredicate()));
        }
        return models;
    }
}
