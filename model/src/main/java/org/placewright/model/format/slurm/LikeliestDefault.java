package org.placewright.model.format.slurm;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;

/** Guesses the default partition, which neither a listing of nodes nor the JSON of Slurm 23.02 to 24.11 tells. */
final class LikeliestDefault {
    private static final Set<String> USUAL_NAMES =
            Set.of("batch", "compute", "cpu", "default", "defq", "general", "main", "normal", "standard", "workq");
    private static final List<String> RESTRICTIONS =
            List.of("AllowAccounts", "AllowGroups", "Hidden", "ReqResv", "RootOnly");

    private LikeliestDefault() {}

    /**
     * Marks one of the queues, unless the output or another source says which is the default, or that none is.
     *
     * @param told the partitions of which the output says whether they are
     */
    static void mark(ImportBuilder builder, Set<String> told) {
        List<Queue> queues = builder.queues();
        boolean known = queues.stream().anyMatch(queue -> queue.is(Settings.DEFAULT))
                || builder.otherClusters()
                        .anyMatch(other -> !other.queues().isEmpty()
                                && other.queues().stream().noneMatch(queue -> queue.is(Settings.ASSUMED_DEFAULT)));
        if (known || queues.size() < 2) {
            return;
        }
        queues.stream()
                .filter(queue -> !told.contains(queue.name()))
                .max(Comparator.comparing(LikeliestDefault::isOpen)
                        .thenComparing(
                                queue -> USUAL_NAMES.contains(queue.name().toLowerCase(Locale.ROOT)))
                        .thenComparingInt(queue -> queue.members() instanceof Members.Listed listed
                                ? listed.names().size()
                                : Integer.MAX_VALUE))
                .ifPresent(queue -> builder.addQueue(queue.with(Settings.ASSUMED_DEFAULT, true)));
    }

    private static boolean isOpen(Queue queue) {
        Map<String, String> kept = queue.passthrough().anyCase(PassthroughSettings.Dialect.SLURM);
        return queue.is(Settings.ENABLED)
                && queue.is(Settings.STARTED)
                && RESTRICTIONS.stream().noneMatch(kept::containsKey);
    }
}
