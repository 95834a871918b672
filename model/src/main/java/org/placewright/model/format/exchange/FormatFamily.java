package org.placewright.model.format.exchange;

/** Formats that are read together. Where two disagree, the later family counts. */
public enum FormatFamily {
    CLUSTER_FILE,
    FABRIC_SCAN,
    RACKSDB,
    CSV,
    HTCONDOR,
    TORQUE,
    PBS,
    SLURM_OUTPUT,
    SLURM,
    /** What a running Slurm is set to do, which outranks its files. It defines no nodes. */
    SLURM_RULES;

    /** A scheduler's definitions decide which nodes exist, and what they hand out. */
    public boolean isScheduler() {
        return compareTo(HTCONDOR) >= 0 && this != SLURM_RULES;
    }

    public boolean isSlurm() {
        return compareTo(SLURM_OUTPUT) >= 0;
    }
}
