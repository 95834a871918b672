package org.placewright.model.settings;

/** Which of the free nodes a job gets. */
public enum Placement {
    /** The fewest nodes, and among those the fewest hops. */
    COMPACT,
    /** Within the smallest placement set that holds the job, as PBS does. */
    SETS,
    /** On a subcube or on leaves that it has to itself; their other nodes stay idle. */
    ISOLATED,
    /** The first free nodes in name order. */
    FIRST_FIT,
    /** As Slurm chooses, by its own count of what a job takes on a node. */
    SLURM,
    /** In the slots that HTCondor would match it with. */
    HTCONDOR;

    /** What applies where no setting says otherwise. */
    public static final Placement DEFAULT = COMPACT;

    public static Placement of(SettingValues values) {
        return values.get(Settings.PLACEMENT).orElse(DEFAULT);
    }
}
