package org.placewright.model.scheduler.slurm;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.settings.Settings;

/** Which jobs may take the nodes of which, and what then becomes of those. */
public final class Preemption {
    public enum Mode {
        OFF,
        CANCEL,
        REQUEUE,
        SUSPEND
    }

    /** A job as preemption sees it. */
    public record Party(Payer payer, Partition partition, int tier) {}

    private final SlurmConfig config;
    private final boolean isByQos;
    private final Set<String> preemptedQos;
    private final int highestTier;
    private final Map<Party, Mode> modes = new HashMap<>();

    private Preemption(Cluster cluster, boolean isByQos) {
        config = cluster.rules().config();
        preemptedQos = cluster.rules().qos().stream()
                .flatMap(qos -> qos.values().list(Qos.PREEMPT).stream())
                .collect(Collectors.toSet());
        highestTier = cluster.queues().stream()
                .mapToInt(queue -> queue.get(Settings.PRIORITY))
                .max()
                .orElse(0);
        this.isByQos = isByQos;
    }

    /** None if the site has none. */
    static Optional<Preemption> of(Cluster cluster) {
        SlurmConfig config = cluster.rules().config();
        return config.get(SlurmConfig.PREEMPT_TYPE)
                .filter(type -> type.matches("preempt/(qos|partition_prio)"))
                .map(type -> new Preemption(cluster, type.endsWith("qos")));
    }

    public boolean allows(Party preemptor, Party victim) {
        if (modeOf(victim) == Mode.OFF) {
            return false;
        }
        return !isByQos
                ? preemptor.tier > victim.tier
                : preemptor
                        .payer
                        .qos()
                        .flatMap(own -> victim.payer
                                .qos()
                                .map(other -> own.values().list(Qos.PREEMPT).contains(other.name())))
                        .orElse(false);
    }

    /** Whether any job could preempt it. */
    public boolean threatens(Party victim) {
        return modeOf(victim) != Mode.OFF
                && (isByQos
                        ? victim.payer
                                .qos()
                                .filter(own -> preemptedQos.contains(own.name()))
                                .isPresent()
                        : victim.tier < highestTier);
    }

    /** Whether it could preempt any job at all. */
    public boolean isOpenTo(Party preemptor) {
        return !isByQos
                || preemptor
                        .payer
                        .qos()
                        .filter(own -> !own.values().list(Qos.PREEMPT).isEmpty())
                        .isPresent();
    }

    public Mode modeOf(Party victim) {
        return modes.computeIfAbsent(victim, this::readMode);
    }

    private Mode readMode(Party victim) {
        String own = isByQos
                ? victim.payer
                        .qos()
                        .map(qos -> qos.values().text(Qos.PREEMPT_MODE).toUpperCase(Locale.ROOT))
                        .orElse("")
                : victim.partition.preemptMode();
        return named(own)
                .or(() -> named(config.values().text(SlurmConfig.PREEMPT_MODE)))
                .orElse(Mode.OFF);
    }

    private static Optional<Mode> named(String modes) {
        return Stream.of(Mode.values())
                .filter(mode -> modes.contains(mode.name()))
                .findFirst();
    }

    /** The lowest is preempted first. */
    public long rankOf(Party victim) {
        return isByQos
                ? victim.payer
                        .qos()
                        .flatMap(qos -> qos.values().get(Qos.PRIORITY))
                        .orElse(0L)
                : victim.tier;
    }

    public long graceSeconds(Party victim) {
        return isByQos
                ? victim.payer
                        .qos()
                        .flatMap(qos -> qos.values().get(Qos.GRACE_TIME))
                        .orElse(0L)
                : victim.partition.graceSeconds();
    }

    /** How long a job runs before it may be cancelled or requeued. */
    public long exemptSeconds(Party victim) {
        return modeOf(victim) == Mode.SUSPEND
                ? 0
                : victim.payer
                        .qos()
                        .flatMap(qos -> qos.values().get(Qos.PREEMPT_EXEMPT_TIME))
                        .or(() -> config.get(SlurmConfig.PREEMPT_EXEMPT_TIME))
                        .orElse(0L);
    }
}
