package org.placewright.views.policy;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.explain.PolicyEffect;
import org.placewright.model.format.slurmrules.PolicyCommands;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Effects;

/** Tries one edit after another on the waiting jobs of one snapshot. It belongs on one background thread at a time. */
public final class PolicyTrial {
    /** The changes are the lines and commands that make the edit at the site, or for a queue what differs. */
    public record Result(PolicyEffect effect, String changes) {}

    private final Snapshot snapshot;
    private PolicyEffect.@Nullable Baseline baseline;

    public PolicyTrial(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    public Result of(Edit edit) {
        Cluster before = snapshot.cluster();
        Cluster after = edit.applyTo(before);
        PolicyEffect.Baseline known = Objects.requireNonNullElseGet(
                baseline, () -> new PolicyEffect.Baseline(snapshot.explainer().context(), snapshot.engineState()));
        baseline = known;
        String commands = PolicyCommands.between(before.rules(), after.rules()).text();
        return new Result(
                known.effectOf(new SchedulingContext(after, snapshot.design().fabric())),
                commands.isEmpty() && !after.equals(before)
                        ? String.join("\n", Effects.between(before, after))
                        : commands);
    }
}
