package org.placewright.model.format.exchange;

/** Formats that are read together. Where two disagree, the later family counts. */
public enum FormatFamily {
    CLUSTER_FILE,
    FABRIC_SCAN,
    CSV,
    HTCONDOR,
    TORQUE,
    PBS,
    SLURM_OUTPUT,
    SLURM;

    /** A scheduler's definitions decide which nodes exist, and what they hand out. */
    public boolean isScheduler() {
        return compareTo(HTCONDOR) >= 0;
    }
}
