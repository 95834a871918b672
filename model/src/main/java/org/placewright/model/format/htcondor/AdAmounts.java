package org.placewright.model.format.htcondor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/** Cores, memory and GPUs from three attributes of an ad. A pool has few distinct amounts, so each is built once. */
final class AdAmounts {
    private final Map<List<String>, KnownAmounts> built = new HashMap<>();

    /** An amount that is absent, or is an expression, is unknown. */
    KnownAmounts of(String cores, String memoryMiB, String gpus) {
        return built.computeIfAbsent(
                List.of(cores, memoryMiB, gpus),
                any -> with(
                        with(with(KnownAmounts.UNKNOWN, ResourceKind.CORES, cores), ResourceKind.MEMORY, memoryMiB),
                        ResourceKind.GPUS,
                        gpus));
    }

    private static KnownAmounts with(KnownAmounts amounts, ResourceKind kind, String expression) {
        OptionalLong number = ClassAd.number(expression);
        return number.isEmpty() || number.getAsLong() < 0
                ? amounts
                : amounts.with(kind, Math.min(Integer.MAX_VALUE, number.getAsLong()));
    }

    /** A kind is known if every part knows it. */
    static KnownAmounts sum(List<KnownAmounts> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<ResourceKind> kinds = ResourceKind.DECLARED.stream()
                .filter(kind -> parts.stream().allMatch(part -> part.knows(kind)))
                .toList();
        return new KnownAmounts(
                Resources.of(
                        kinds,
                        kind -> parts.stream()
                                .mapToLong(part -> part.resources().amount(kind))
                                .sum()),
                Set.copyOf(kinds));
    }
}
