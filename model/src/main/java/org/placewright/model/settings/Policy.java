package org.placewright.model.settings;

/** Which waiting jobs may start. */
public enum Policy {
    /** In order; a job that waits holds back those behind it. */
    FCFS,
    /** Whatever fits. */
    GREEDY,
    /** Whatever fits without delaying the first waiting job. */
    EASY,
    /** Whatever fits without delaying any waiting job. */
    CONSERVATIVE,
    /** Slurm's main loop and its backfill scheduler. If one queue has it, it holds for all. */
    BACKFILL;

    /** What applies where no setting says otherwise. */
    public static final Policy DEFAULT = EASY;

    public static Policy of(SettingValues values) {
        return values.get(Settings.POLICY).orElse(DEFAULT);
    }
}
