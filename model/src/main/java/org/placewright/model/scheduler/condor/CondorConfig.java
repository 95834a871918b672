package org.placewright.model.scheduler.condor;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.classad.Expression;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.NaturalOrder;

/** A pool's configuration, as far as it was read, and HTCondor's defaults for the rest. */
public final class CondorConfig {
    private static final String FIRST_WITH_FIXED_DEFAULTS = "25.2";
    private static final Map<CondorKnob, String> FIXED_DEFAULTS = Map.of(
            CondorKnob.JOB_DEFAULT_REQUESTMEMORY, "128",
            CondorKnob.JOB_DEFAULT_REQUESTDISK, "MAX({1024, (TransferInputSizeMB+1) * 1.25}) * 1024");

    private final Map<String, String> stated;
    private final Optional<String> version;
    private final Map<CondorKnob, Expression> parsed = new EnumMap<>(CondorKnob.class);

    CondorConfig(Cluster cluster, Optional<String> version) {
        stated = cluster.settings().passthrough().anyCase(PassthroughSettings.Dialect.HTCONDOR_CONFIG);
        this.version = version;
    }

    /** That of the pool's first slot, such as 23.9.6. */
    public Optional<String> version() {
        return version;
    }

    public boolean wasRead(CondorKnob.Host host) {
        return CondorKnob.of(host).stream().anyMatch(knob -> stated.containsKey(knob.name()));
    }

    /** Empty if it has no value. */
    public String text(CondorKnob knob) {
        boolean hasFixedDefaults = !wasRead(CondorKnob.Host.SUBMIT)
                && version.filter(own -> NaturalOrder.compare(own, FIRST_WITH_FIXED_DEFAULTS) >= 0)
                        .isPresent();
        return stated.getOrDefault(
                knob.name(), hasFixedDefaults ? FIXED_DEFAULTS.getOrDefault(knob, knob.usual()) : knob.usual());
    }

    public Optional<Expression> expression(CondorKnob knob) {
        return Optional.ofNullable(parsed.computeIfAbsent(
                knob, any -> text(knob).isEmpty() ? null : Expression.parseOrUnknown(text(knob))));
    }
}
