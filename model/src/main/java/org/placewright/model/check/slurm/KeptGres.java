package org.placewright.model.check.slurm;

import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;

/** How a node's lines of gres.conf are kept, beside their numbers. */
public final class KeptGres {
    /** Where the lines contradict slurm.conf, or leave out its GPUs: the GPUs that the node had, which tells an edit from the site's own fault. */
    public static final String DEFINED = "defined";

    private KeptGres() {}

    public static String summary(Hardware hardware) {
        return hardware.amounts(ResourceKind.GPUS).isEmpty()
                ? "none"
                : ResourceKind.GPUS.format(hardware.amounts(ResourceKind.GPUS));
    }

    public static boolean contradictsAsImported(NodeSpec spec) {
        return summary(spec.hardware())
                .equals(spec.passthrough()
                        .of(PassthroughSettings.Dialect.SLURM_GRES)
                        .get(DEFINED));
    }
}
