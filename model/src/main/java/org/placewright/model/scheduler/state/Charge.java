package org.placewright.model.scheduler.state;

import java.util.Map;
import org.placewright.model.scheduler.slurm.Payer;
import org.placewright.model.scheduler.slurm.Preemption;

/**
 * What a waiting job would count as in one partition of a Slurm site. The amounts are trackable resources, by Slurm's names for them.
 *
 * @param asked the least that it takes
 * @param usual what it gets on the idle cluster
 */
public record Charge(
        Preemption.Party party,
        Exclusion exclusion,
        boolean takesWholeNodes,
        Map<String, Long> asked,
        Map<String, Long> usual) {
    public Payer payer() {
        return party.payer();
    }
}
